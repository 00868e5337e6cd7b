/** The shared worker: the browser runs one of it for all the page's tabs. */
import { Hub, type Tab, type Wish } from './hub';

const hub = new Hub();

addEventListener('connect', (event) => {
  const [port] = (event as MessageEvent).ports;
  const tab: Tab = (news) => port.postMessage(news);
  port.onmessage = ({ data }: MessageEvent<Wish>): void => hub.hear(tab, data);
});
