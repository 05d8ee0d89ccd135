// The records of the Java package report.document, as JSON.
export type Key = { name: string; colour: string; symbol: string };
export type Span = { kind: string; text: string };
export type Cell = { text?: string; tone?: string; notes?: string[]; key?: Key };
type Paragraph = { block: "Paragraph"; role: string; spans: Span[] };
type Fact = { name: string; value: Cell; unit: string; shares: { key: Key; share: number }[] };
type Interval = Record<"low" | "estimate" | "high" | "tolerance", number> & { toleranceLabel: string };
type Card = Record<"figure" | "name" | "values" | "tone" | "verdict" | "change" | "explanation", string>;

export type Block =
  | {
      block: "Section";
      kind: "part" | "card" | "group" | "detail" | "aside";
      role: string;
      heading: Span[];
      blocks: Block[];
    }
  | Paragraph
  | { block: "Bullets"; role: string; items: Paragraph[] }
  | { block: "Facts"; role: string; facts: Fact[] }
  | { block: "Table"; role: string; caption: string; columns: string; headings: string[]; rows: Cell[][] }
  | { block: "Cards"; cards: (Card & { interval: Interval | null })[] };
