/** The response headers that mean something to a client. The spec describes them, and CORS exposes them. */
export const RESPONSE_HEADERS = {
  Allow: 'The methods that this path takes.',
  'Content-Disposition': 'A name to save the file under.',
  ETag: 'The version of the game, study or tournament in quotes, with a suffix for forms other than JSON.',
  'Idempotent-Replayed': '`true` if the request was a repeat, and did nothing.',
  Location: 'The address of what was created.',
  'Request-Id': "Finds this request in the server's log.",
  'Retry-After': 'How many seconds to wait before asking again.',
  'Server-Time': "The server's clock when it answered, in epoch milliseconds.",
};

export type ResponseHeader = keyof typeof RESPONSE_HEADERS;
