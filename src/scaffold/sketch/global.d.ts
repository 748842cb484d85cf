/** What a sketch reads its parameters from and writes its values to. The page or the bundle supplies it. */
declare const playdoc: { params: Record<string, number>; values: Record<string, number> };
