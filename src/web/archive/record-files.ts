/** Finds the record files in what the visitor picked or dropped. */

export interface RecordFile {
  /** With its folders, where it came in one. */
  readonly path: string;
  readonly open: () => Promise<File>;
  /** Set only where the page itself made the bytes. */
  readonly encoding?: string;
}

export interface Selection {
  readonly files: readonly RecordFile[];
  /** Files in folders that do not have a record's ending. */
  readonly skipped: number;
}

const RECORD_NAME = /\.(sgf|psq|pos|sav|rif|xml|jsonl?|ndjson|txt|pgn|c5|csv)$/i;

/** A folder may hold private files of other kinds, so only its records are sent. */
function selectRecords(found: readonly RecordFile[]): Selection {
  const isInFolder = (path: string): boolean => path.includes('/');
  const visible = found.filter(({ path }) => !path.includes('/.'));
  const files = visible.filter(({ path }) => !isInFolder(path) || RECORD_NAME.test(path));
  const byPath = new Intl.Collator(undefined, { numeric: true });
  files.sort((a, b) => byPath.compare(a.path, b.path));
  return { files, skipped: visible.length - files.length };
}

const fromFile = (file: File): RecordFile => ({
  path: file.webkitRelativePath || file.name,
  open: () => Promise.resolve(file),
});

async function fromEntry(entry: FileSystemEntry): Promise<RecordFile[]> {
  const path = entry.fullPath.slice(1);
  if (entry.isFile) {
    const file = entry as FileSystemFileEntry;
    return [{ path, open: () => new Promise((resolve, reject) => file.file(resolve, reject)) }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: RecordFile[][] = [];
  // A reader gives a folder's entries a part at a time, and then an empty list.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (entries.length === 0) return found.flat();
    for (const child of entries) found.push(await fromEntry(child));
  }
}

export const pickedFiles = (files: FileList | null): Selection =>
  selectRecords([...(files ?? [])].map(fromFile));

/** A browser always turns a string into UTF-8. */
export const pastedText = (text: string, name: string): Selection => ({
  files: [{ ...fromFile(new File([text], name)), encoding: 'utf-8' }],
  skipped: 0,
});

/** Call it during the drop event, since the browser empties the list afterwards. */
export async function droppedFiles(items: DataTransferItemList): Promise<Selection> {
  const found = [...items].map(async (item) => {
    const entry = item.webkitGetAsEntry();
    if (entry?.isDirectory) return fromEntry(entry);
    const file = item.getAsFile();
    return file ? [fromFile(file)] : [];
  });
  return selectRecords((await Promise.all(found)).flat());
}
