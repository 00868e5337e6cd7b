/** Holds real responses to openapi.yaml, more strictly than it reads: no field may be undeclared. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv/dist/2020';
import addFormats from 'ajv-formats';
import { parse } from 'yaml';
import { KINDS_BY_CODE } from '../../src/errors/kinds';

const PROBLEM_TYPE = 'application/problem+json';

export const SPEC_TEXT = readFileSync(join(__dirname, '../../openapi.yaml'), 'utf8');
export const SPEC = parse(SPEC_TEXT);

const closeObjects = (schema) =>
  JSON.parse(JSON.stringify(schema), (key, value) => {
    if (key === '$ref') return `spec${value}`;
    return value?.type === 'object' && value.properties
      ? { additionalProperties: false, ...value }
      : value;
  });

const ajv = addFormats(new Ajv({ strict: false, inlineRefs: false, validateSchema: false }));
ajv.addSchema({ components: closeObjects(SPEC.components) }, 'spec');
const validators = new Map();

export const schemaNamed = (name) => ({ $ref: `#/components/schemas/${name}` });

export function checkSchema(schema, value, label) {
  const key = JSON.stringify(schema);
  if (!validators.has(key)) validators.set(key, ajv.compile(closeObjects(schema)));
  const validate = validators.get(key);
  if (!validate(value))
    throw new Error(`${label} breaks openapi.yaml: ${JSON.stringify(validate.errors)}`);
}

/** As in OpenAPI, a literal path outranks a template. */
function operationOf(method, url) {
  const path = url.split('?')[0].replace(/(?<=.)\/$/, '');
  const matches = (template) => new RegExp(`^${template.replace(/{\w+}/g, '[^/]+')}$`).test(path);
  const item = SPEC.paths[path] ?? SPEC.paths[Object.keys(SPEC.paths).find(matches)];
  return item?.[method === 'HEAD' ? 'get' : method.toLowerCase()];
}

export function checkResponse(method, url, { status, headers, text, body }) {
  const label = `${method} ${url} (${status})`;
  const demand = (holds, fault) => {
    if (!holds) throw new Error(`${label} ${fault}: ${text}`);
  };
  const type = headers['content-type']?.split(';')[0];
  demand(/^\d+$/.test(headers['server-time']), 'has no Server-Time');
  if (status >= 400) demand(type === PROBLEM_TYPE, 'is not a problem document');
  const isProblem = status >= 400 && method !== 'HEAD';
  if (isProblem) demand(body.status === status, 'states another status');
  for (const { code, kind } of [isProblem && body, ...(body?.failed ?? [])].filter(Boolean))
    demand((KINDS_BY_CODE[code] ?? [undefined]).includes(kind), 'has no kind that fits its code');

  const operation = operationOf(method, url);
  if (!operation) {
    if (isProblem) checkSchema(schemaNamed('Problem'), body, label);
    return;
  }
  const declared = operation.responses[status];
  demand(declared, 'has a status that openapi.yaml does not declare');
  for (const name of [
    'ETag',
    'Location',
    'Retry-After',
    'Idempotent-Replayed',
    'Content-Disposition',
  ])
    demand(
      name in declared.headers || !headers[name.toLowerCase()],
      `has the undeclared header ${name}`,
    );
  if (!declared.content) return demand(text === '', 'should have no body');
  demand(type in declared.content, `has the undeclared media type ${type}`);
  if (isProblem)
    demand(declared.description.includes(`\`${body.code}\``), 'has an undeclared code');
  if (body !== undefined) checkSchema(declared.content[type].schema, body, label);
}
