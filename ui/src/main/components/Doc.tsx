/** Documentation from the settings records, whose only mark-up is `code`. */
export function Doc({ text }: { text: string }) {
  return text.split('`').map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part));
}
