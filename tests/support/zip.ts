import { crc32, deflateRawSync } from 'node:zlib';

const little = (width, ...values) =>
  Buffer.concat(values.map((value) => Buffer.from(Uint32Array.of(value).buffer, 0, width)));

/** A zip archive of `{name, content}`. `size` and `flags` put false values in an entry's headers. */
export function zipOf(entries) {
  const bodies = [];
  const directory = [];
  let offset = 0;
  for (const { name, content, size = Buffer.byteLength(content), flags = 0x800 } of entries) {
    const [rawName, packed] = [Buffer.from(name), deflateRawSync(content)];
    const header = Buffer.concat([
      little(2, 20, flags, 8, 0, 33),
      little(4, crc32(content), packed.length, size),
      little(2, rawName.length, 0),
    ]);
    const body = Buffer.concat([little(4, 0x04034b50), header, rawName, packed]);
    directory.push(little(4, 0x02014b50), little(2, 20), header, little(2, 0, 0, 0));
    directory.push(little(4, 0, offset), rawName);
    bodies.push(body);
    offset += body.length;
  }
  const list = Buffer.concat(directory);
  const counts = little(2, 0, 0, entries.length, entries.length);
  const end = [little(4, 0x06054b50), counts, little(4, list.length, offset), little(2, 0)];
  return Buffer.concat([...bodies, list, ...end]);
}
