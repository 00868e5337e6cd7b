/**
 * Tracks the server's open connections. It cuts off clients that have stopped reading, and closes
 * the others gracefully at shutdown.
 */
import { once } from 'node:events';
import type { Server } from 'node:http';
import type { Socket } from 'node:net';
import type { Cancel, Time } from '../service/time';

/** How long a client may go without reading any of a response that is waiting for it. */
export const UNREAD_LIMIT_MS = 60_000;
export const UNREAD_CHECK_MS = 4000;
const SHUTDOWN_GRACE_MS = 10_000;

interface Backlog {
  readonly progress: string;
  readonly checks: number;
}

/**
 * Gives a value that changes whenever the client reads some output. The socket's public counters
 * move only when a whole write has been sent, so progress within a large write is read from its
 * handle, as Node's own socket timeout does.
 */
function progressOf(socket: Socket & { _handle?: { writeQueueSize: number } | null }): string {
  return `${socket.bytesWritten - socket.writableLength} ${socket._handle?.writeQueueSize}`;
}

export class Connections {
  private readonly sockets = new Set<Socket>();
  /** The sockets that had unsent output at the last check, and for how many checks it has not moved. */
  private backlogs = new Map<Socket, Backlog>();
  private cancelCheck: Cancel | null = null;

  constructor(
    private readonly server: Server,
    private readonly time: Time,
  ) {
    server.on('connection', (socket) => {
      this.sockets.add(socket.once('close', () => this.sockets.delete(socket)));
    });
    server.once('listening', () => this.cutOffStalledReaders());
  }

  /** Stops accepting, and gives the requests in flight some time to finish. */
  async close(): Promise<void> {
    const { server, sockets } = this;
    this.cancelCheck?.();
    // A kept-alive connection turns idle only when its request in flight has been answered.
    const sweep = setInterval(() => {
      server.closeIdleConnections();
      // Browsers connect ahead of need, and Node does not count such a connection as idle.
      for (const socket of sockets) if (socket.bytesRead === 0) socket.destroy();
    }, 20);
    const force = setTimeout(() => server.closeAllConnections(), SHUTDOWN_GRACE_MS);
    await once(server.close(), 'close');
    clearInterval(sweep);
    clearTimeout(force);
  }

  /**
   * A response that is never read would hold memory, and a stream's or an upload's slot, for ever.
   */
  private cutOffStalledReaders(): void {
    const backlogs = new Map<Socket, Backlog>();
    for (const socket of this.sockets) {
      if (socket.writableLength === 0) continue;
      const progress = progressOf(socket);
      const earlier = this.backlogs.get(socket);
      const checks = earlier?.progress === progress ? earlier.checks + 1 : 1;
      if (checks * UNREAD_CHECK_MS >= UNREAD_LIMIT_MS) socket.destroy();
      else backlogs.set(socket, { progress, checks });
    }
    this.backlogs = backlogs;
    this.cancelCheck = this.time.after(UNREAD_CHECK_MS, () => this.cutOffStalledReaders());
  }
}
