// The source of driver/cpu.ts and driver/gl.ts, with all that they import. Each declares the variable `driver`.

declare module 'exported-drivers' {
  export const cpu: string;
  export const gl: string;
}
