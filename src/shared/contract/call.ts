import * as z from 'zod/mini'

export interface Call<Input, Output> {
  input: z.ZodMiniType<Input>
  /** Never set: it only carries the type. */
  output?: Output
}

/** Declares a call by the fields that it takes and the type that it returns. */
export function takes<Shape extends z.core.$ZodLooseShape>(
  shape: Shape,
): { returns: <Output = void>() => Call<z.infer<z.ZodMiniObject<Shape, z.core.$strict>>, Output> } {
  return { returns: () => ({ input: z.strictObject(shape) }) }
}

export function takesNothing(): { returns: <Output = void>() => Call<void, Output> } {
  return { returns: () => ({ input: z.void() }) }
}

/** The root of the project that a call is about. Without one, it is about what holds everywhere. */
export const project = z.optional(z.string())
