/// <reference path="./lockstep-native.d.ts" />
// Loads the native module, and guards every entry into it.

import load, { type NativeModule, type Protocol } from 'lockstep-native';
import { host } from './host';
import { StartFailure } from './start-failure';

let module: NativeModule | undefined;
let stackBase = 0;
let isBusy = false;

/** Set once the module has loaded. */
export let protocol: Protocol;

export function native(): NativeModule {
  if (module) return module;
  try {
    module = load({ host });
  } catch (cause) {
    throw new StartFailure(cause);
  }
  protocol = module.protocol();
  host.connect(module, protocol);
  stackBase = module.stackSave();
  return module;
}

/** Runs `action`, which calls the module. What the host borrows meanwhile is forgotten afterwards. */
export function enter<T>(action: (module: NativeModule) => T): T {
  const loaded = native();
  // The module reads a caller's arrays, and so may run their getters.
  if (isBusy) throw new Error('Lockstep cannot be used from within an argument that it is reading');
  isBusy = true;
  try {
    return action(loaded);
  } catch (error) {
    // An exception runs the C++ destructors, but no function's epilogue.
    loaded.stackRestore(stackBase);
    host.takeExpected();
    host.warnings.length = 0;
    if (!(error instanceof WebAssembly.RuntimeError)) throw error;
    throw new Error('Internal error in Lockstep. Please report it, with the kernel', { cause: error });
  } finally {
    isBusy = false;
    host.endEntry();
  }
}
