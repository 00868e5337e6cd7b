/** The shared worker: the browser runs one of it for all the page's tabs. */
import { Hub } from './hub';
import type { Subscription, Tab } from './messages';

const hub = new Hub();

addEventListener('connect', (event) => {
  const [port] = (event as MessageEvent).ports;
  const tab: Tab = (event) => port.postMessage(event);
  port.onmessage = ({ data }: MessageEvent<Subscription>): void => hub.subscribe(tab, data);
});
