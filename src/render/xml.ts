import { escapeXml } from './escape';

export type Attributes = Readonly<Record<string, string | number | undefined>>;

/** One element. Attributes are escaped here; `children` must be markup already. */
export function element(name: string, attributes: Attributes, ...children: string[]): string {
  const pairs = Object.entries(attributes).flatMap(([key, value]) => {
    if (value === undefined) return [];
    return ` ${key}="${typeof value === 'number' ? Number(value.toFixed(2)) : escapeXml(value)}"`;
  });
  const opening = `<${name}${pairs.join('')}`;
  return children.length === 0 ? `${opening}/>` : `${opening}>${children.join('')}</${name}>`;
}
