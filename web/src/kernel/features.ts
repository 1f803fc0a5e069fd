// `Kernel.features`, in GPU.js's terms.

import type { GlContext } from '../data/canvas';
import type { Device } from '../engine';

const PRECISIONS = {
  lowIntPrecision: 'LOW_INT',
  mediumIntPrecision: 'MEDIUM_INT',
  highIntPrecision: 'HIGH_INT',
  lowFloatPrecision: 'LOW_FLOAT',
  mediumFloatPrecision: 'MEDIUM_FLOAT',
  highFloatPrecision: 'HIGH_FLOAT',
} as const;

/** The limits and precisions are there on WebGL only. */
export interface KernelFeatures extends Record<keyof typeof PRECISIONS, { rangeMax: number }> {
  kernelMap: boolean;
  isIntegerDivisionAccurate: boolean;
  isSpeedTacticSupported: boolean;
  isFloatRead: boolean;
  isTextureFloat: boolean;
  isDrawBuffers: boolean;
  channelCount: number;
  maxTextureSize: number;
}

/** What the compiler provides, whatever the driver does. */
const EVERYWHERE = { kernelMap: true, isIntegerDivisionAccurate: true, isSpeedTacticSupported: true };

/** Those of a backend that has no textures. */
export const PLAIN_FEATURES = Object.freeze({ ...EVERYWHERE, isFloatRead: true }) as KernelFeatures;

export function glFeatures(device: Device): KernelFeatures {
  const { floatTextures, maxDrawBuffers, maxTextureSize } = device.features;
  const gl = device.context as GlContext;
  const precisions = Object.entries(PRECISIONS).map(([name, type]) => [
    name,
    gl.getShaderPrecisionFormat(gl.FRAGMENT_SHADER, gl[type]),
  ]);
  return Object.freeze({
    ...EVERYWHERE,
    ...(Object.fromEntries(precisions) as KernelFeatures),
    isFloatRead: floatTextures,
    isTextureFloat: floatTextures,
    isDrawBuffers: maxDrawBuffers > 1,
    channelCount: maxDrawBuffers,
    maxTextureSize,
  });
}
