// What server/house_rules sends. A table is a house rule's, as docs/house-rules.md gives it.
export type Pair = [string, string];
export type Clause = Record<string, any>;
export interface Table { system: string; id?: string; title?: string; author?: string; note?: string; clauses: Clause[] }
export interface Effect { id: string; title: string; keys: string[]; measure: string; harms: boolean }
export interface Occasion { id: string; title: string; effects: Effect[] }
export interface Game { title: string; systems: string[]; most: number; dice: number; choices: Record<string, Pair[]>; occasions: Occasion[] }
export interface Kept { file: string; table: Table }
export interface Shelf { rules: Kept[]; spoilt: { file: string; problem: string }[] }
export interface Kit { games: Game[]; examples: Table[]; scenarios: { id: string; title: string; system: string }[]; shelf: Shelf }
export interface Remark { place: string; text: string }
export interface Review { id: string; sentences: string[]; problems: Remark[]; warnings: Remark[] }
