interface NodeProcess {
  getBuiltinModule?(name: 'module'): { createRequire(from: string): (name: string) => unknown };
}

const nodeProcess = () => (globalThis as { process?: NodeProcess }).process;

export const canLoadPackages = (): boolean => nodeProcess()?.getBuiltinModule !== undefined;

/** Loads a package that Node may have, in a way that bundlers do not follow. */
export function loadPackage(name: 'gl' | 'webgpu'): unknown {
  const modules = nodeProcess()?.getBuiltinModule?.('module');
  if (!modules) throw new Error(`the package ${name} is loaded only by Node 20.16 and later`);
  return modules.createRequire(import.meta.url)(name);
}
