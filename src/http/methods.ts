/** The one list of HTTP methods that a route may have. The router, CORS and the metrics all read it. */
export const ROUTE_METHODS = ['get', 'post', 'put', 'patch', 'delete'] as const;
export type RouteMethod = (typeof ROUTE_METHODS)[number];

/** The methods in upper case, as clients send them. A route that answers GET answers HEAD too. */
export const requestMethodsOf = (methods: readonly RouteMethod[]): string[] =>
  methods.flatMap((method) => (method === 'get' ? ['GET', 'HEAD'] : method.toUpperCase()));
