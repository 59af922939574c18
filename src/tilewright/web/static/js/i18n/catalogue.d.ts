/** The library's catalogue of messages. `web/page.py` writes `catalogue.js` from its files. */

type Wordings = Record<string, string | undefined>;

export const ENTRIES: Record<string, Wordings & { page?: Wordings }>;
export const GLOSSARIES: Record<string, Record<string, [simplified: string, traditional: string]>>;
