// The source of driver/cpu.ts, gl.ts and webgpu.ts, with all that they import. Each declares the variable `driver`.

declare module 'exported-drivers' {
  export const cpu: string;
  export const gl: string;
  export const webgpu: string;
}
