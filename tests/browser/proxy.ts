/** A loopback proxy that stands for a bad network between a browser and the server. */
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { defer } from '../support/cleanup';

export async function badNetwork(serverUrl) {
  const links = new Set<{ isDead: boolean; held: (() => void)[] }>();
  const sockets = [];
  let state = 'working';
  let port = Number(new URL(serverUrl).port);

  const proxy = createServer((browser) => {
    const server = connect(port, '127.0.0.1');
    const link = { isDead: state === 'dropping', held: [] };
    links.add(link);
    sockets.push(browser, server);
    const pass = (step) => link.isDead || (state === 'holding' ? link.held.push(step) : step());
    for (const [from, to] of [
      [browser, server],
      [server, browser],
    ]) {
      from.on('data', (bytes) => pass(() => to.write(bytes)));
      from.on('close', () => pass(() => to.end())).on('error', () => {});
    }
  }).listen(0, '127.0.0.1');
  defer(() => (proxy.close(), sockets.forEach((socket) => socket.destroy())));
  await once(proxy, 'listening');

  return {
    url: `http://127.0.0.1:${proxy.address().port}`,
    /** Keeps all traffic back until `mend`. */
    hold: () => (state = 'holding'),
    /** Loses all traffic, with no reset. The connections that it hits stay dead after `mend`. */
    drop() {
      state = 'dropping';
      for (const link of links) link.isDead = true;
    },
    mend() {
      state = 'working';
      for (const { held } of links) for (const step of held.splice(0)) step();
    },
    leadTo: (url) => (port = Number(new URL(url).port)),
  };
}
