import { collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import type { Service } from '../../service/service';
import { requestMethodsOf, ROUTE_METHODS } from '../methods';
import type { OpenResponses } from '../open-responses';

const KNOWN_METHODS = [...requestMethodsOf(ROUTE_METHODS), 'OPTIONS'];

/**
 * Node's own metrics can be registered only once in a process, so all the servers in it share them.
 */
let processMetrics: Registry | undefined;

/**
 * Metrics for Prometheus. No label has a value that a client chose, so clients cannot make the
 * number of series grow.
 */
export class Metrics {
  private readonly registry = new Registry();
  private readonly durations = new Histogram({
    name: 'gomoku_request_duration_seconds',
    help: 'Requests, from their first byte until the response is closed.',
    labelNames: ['method', 'route', 'status'],
    buckets: [0.002, 0.01, 0.05, 0.25, 1, 5, 30],
    registers: [this.registry],
  });

  constructor(service: Service, openResponses: OpenResponses) {
    const gauge = (name: string, help: string, read: () => number): void =>
      void new Gauge({
        name,
        help,
        registers: [this.registry],
        collect(): void {
          this.set(read());
        },
      });
    gauge(
      'gomoku_open_responses',
      'Event streams and waiting requests.',
      () => openResponses.count,
    );
    gauge('gomoku_queued_writes', 'Writes that wait for a commit.', () => service.queuedWrites());
    gauge('gomoku_live_searches', "The computer's turns against people, running or waiting.", () =>
      service.pool.load('live'),
    );
    gauge(
      'gomoku_background_searches',
      'Other searches, running or waiting.',
      () => service.pool.load('background') + service.pool.load('exhibition'),
    );
  }

  /** `route` is a route's pattern, never the path that was asked for. */
  record(method: string, route: string | undefined, status: number, ms: number): void {
    this.durations.observe(
      {
        method: KNOWN_METHODS.includes(method) ? method : 'other',
        route: route ?? 'other',
        status,
      },
      ms / 1000,
    );
  }

  /** Watching the process costs a little, so it starts with the first reading. */
  read(): Promise<string> {
    if (!processMetrics) collectDefaultMetrics({ register: (processMetrics = new Registry()) });
    return Registry.merge([this.registry, processMetrics]).metrics();
  }
}
