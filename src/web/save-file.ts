import { html } from './dom';

/** The browser has long since taken the file by then. */
const FILE_KEPT_MS = 60_000;

/** Hands a file that the page has fetched to the browser's downloads. */
export function saveFile(file: Blob, name: string): void {
  const href = URL.createObjectURL(file);
  html('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), FILE_KEPT_MS);
}
