// Parts of the shim as text, each with all that it imports. See web/scripts/embedded-scripts.js.

declare module 'embedded-scripts' {
  export const cpu: string;
  export const gl: string;
  export const webgpu: string;
  export const worker: string;
}
