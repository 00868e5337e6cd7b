/** The yardstick of `load`: Express parsing a JSON body and sending it back. */
import type { AddressInfo } from 'node:net';
import express from 'express';

const server = express()
  .use(express.json({ type: () => true }))
  .use((req, res) => void res.json(req.body ?? {}))
  .listen(0, '127.0.0.1', () =>
    console.log(`listening on http://127.0.0.1:${(server.address() as AddressInfo).port}`),
  );
