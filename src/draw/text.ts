/** Controls, line breaks, overrides of the writing direction, and what XML cannot hold in any form. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}\ufffe\uffff]/gu;

/** A title or label with U+FFFD for each character that would act on a terminal or a page instead of showing. */
export function inert(text: string): string {
  return text.replace(UNPRINTABLE, '\ufffd');
}

const ESCAPES: Readonly<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };

/** Text as the content of an SVG or HTML element. */
export function escapeMarkup(text: string): string {
  return inert(text).replace(/[&<>]/g, (character) => ESCAPES[character]);
}
