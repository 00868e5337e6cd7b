import { bearer } from './client';

export const nodePath = ({ id }, moves = '') =>
  `/studies/${id}/node?moves=${moves.replaceAll(' ', ',')}`;

/** A new study, with methods that call its routes. Moves have spaces between, and changes send its token. */
export async function newStudy(server, settings = {}, headers = {}) {
  const { status, text, body } = await server.post(
    '/studies',
    { title: 'Notes', ...settings },
    headers,
  );
  if (status !== 201) throw new Error(`Expected 201, but got ${status}: ${text}`);
  return studyOn(server, body);
}

export function studyOn(server, study) {
  const as = bearer(study.token);
  const path = `/studies/${study.id}`;
  return {
    ...study,
    as,
    path,
    read: () => server.read(path),
    node: (moves = '') => server.read(nodePath(study, moves)),
    put: (moves, body = {}, headers = as) => server.put(nodePath(study, moves), body, headers),
    cut: (moves, headers = as) => server.delete(nodePath(study, moves), headers),
    patch: (body, headers = as) => server.request('PATCH', path, body, headers),
    remove: (headers = as) => server.delete(path, headers),
  };
}

/** A node's children as `point:nodeCount`, with spaces between. */
export const childrenOf = ({ children }) =>
  children.map(({ point, nodeCount }) => `${point}:${nodeCount}`).join(' ');
