interface NodeProcess {
  getBuiltinModule?(name: string): unknown;
}

interface NodeModules {
  createRequire(from: string): (name: string) => unknown;
}

/** Undefined but in Node. Bundlers do not follow it. */
export const builtinModule = (name: 'module' | 'os' | 'worker_threads'): unknown =>
  (globalThis as { process?: NodeProcess }).process?.getBuiltinModule?.(name);

export const canLoadPackages = (): boolean => builtinModule('module') !== undefined;

/** Loads a package that Node may have. */
export function loadPackage(name: 'gl' | 'webgpu'): unknown {
  const modules = builtinModule('module') as NodeModules | undefined;
  if (!modules) throw new Error(`the package ${name} is loaded only by Node 20.16 and later`);
  return modules.createRequire(import.meta.url)(name);
}
