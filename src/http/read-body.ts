import express, { type Request, type Response } from 'express';
import { Refusal } from '../errors/refusal';

export const requestCutOff = (): Refusal =>
  Refusal.ofField('request', 'it was cut off', { kind: 'undecodable' });

/** Makes a function that reads a request's body, of at most `limit` bytes, into `req.body`. */
export function bodyReader(limit: number): (req: Request, res: Response) => Promise<void> {
  // Any Content-Type is read, because `curl -d` sends JSON as a form.
  const readRaw = express.raw({ type: () => true, limit });
  return (req, res) =>
    new Promise((resolve, reject) => {
      // Express never calls back if the client hangs up during a compressed body. Without this, such
      // an upload would keep its slot for ever.
      req.once('close', () => {
        if (!req.readableEnded) reject(requestCutOff());
      });
      readRaw(req, res, (error?: Error) => (error ? reject(error) : resolve()));
    });
}
