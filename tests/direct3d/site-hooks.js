// Node's hook for modules. A page imports '/tests/...' from the project's root, as it does from the server.

export function resolve(specifier, context, next) {
  const isOnSite = specifier.startsWith('/');
  return next(isOnSite ? new URL(`../..${specifier}`, import.meta.url).href : specifier, context);
}
