const encoder = new TextEncoder();

export const bytesOf = (text: string): number => (/^[ -~]*$/.test(text) ? text.length : encoder.encode(text).length);

/** Codex's own estimate. */
export const tokensOf = (bytes: number): number => Math.ceil(bytes / 4);
