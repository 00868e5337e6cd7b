/** What the browser keeps between visits. Where storage is off or full, it lasts until a reload. */

const unsaved = new Map<string, unknown>();

export function load<Value>(key: string): Value | null {
  if (unsaved.has(key)) return unsaved.get(key) as Value;
  try {
    return JSON.parse(localStorage.getItem(`gomoku ${key}`) ?? 'null') as Value | null;
  } catch {
    return null;
  }
}

export function save(key: string, value: unknown): void {
  try {
    localStorage.setItem(`gomoku ${key}`, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}
