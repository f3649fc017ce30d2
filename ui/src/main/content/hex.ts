const WIDTH = 16;

/** Lines of offset, bytes and printable characters, as `hexdump -C` has them. */
export function hexDump(base64: string, offset: number) {
  const bytes = atob(base64);
  return Array.from({ length: Math.ceil(bytes.length / WIDTH) }, (_, line) => {
    const chunk = bytes.slice(line * WIDTH, (line + 1) * WIDTH);
    const codes = Array.from(chunk, (byte) => byte.charCodeAt(0).toString(16).padStart(2, '0')).join(' ');
    const place = (offset + line * WIDTH).toString(16).padStart(8, '0');
    return `${place}  ${codes.padEnd(WIDTH * 3)} ${chunk.replace(/[^\x20-\x7e]/g, '.')}`;
  }).join('\n');
}
