// What server/figures sends.
export interface ChangedRow {
  cells: Array<{ now: string; was: string | null }>;
  new: boolean;
}
export interface ChangedTable {
  title: string;
  keys: number;
  header: ChangedRow;
  rows: ChangedRow[];
}
export interface Counter {
  id: string;
  label: string;
  art: string;
  was: string | null;
  new: boolean;
}
export interface Army {
  name: string;
  size: number;
  counters: Counter[];
}
export interface Compared {
  tables: ChangedTable[];
  armies: Army[];
}
export interface Standing extends Compared {
  own: boolean;
  text: string;
  problems: string[];
}
export interface Delivery extends Compared {
  held: string[];
  warnings: string[];
}
