// What server/calculator sends and takes.
import type { EventView, Forecast, RefusalView } from "../common/shapes";

export type Value = boolean | number | string;
export type Values = Record<string, Value>;
export type Party = "firers" | "targets";

export interface Entry {
  id: string;
  label: string;
  default: Value;
  least: number;
  most: number;
  choices: Array<[string, string]>;
  switch: string;
  among_several: boolean;
  after: string;
}
export interface Role {
  title: string;
  most: number;
  entries: Entry[];
}
export interface AttackKind {
  id: string;
  title: string;
  rule: string;
  note: string;
  firers: Role;
  targets: Role;
  entries: Entry[];
  switches: string[];
}
export interface Unit {
  id: string;
  name: string;
  figures: string;
  group: string;
  art: string;
  entries: string[];
  attacks: string[];
  suffers: string[];
}
export interface Army {
  id: string;
  name: string;
  colour: string;
  units: Unit[];
}
export interface Form {
  counter: number;
  whose: { own: boolean; text: string };
  attacks: AttackKind[];
  armies: Army[];
  switches: Array<{ id: string; title: string; summary: string; needs: string[] }>;
}
export interface Listed {
  type: string;
  values: Values;
}
export interface Rolled {
  purpose: string;
  faces: number[];
}
export interface WantedRoll {
  purpose: string;
  count: number;
  sides: number;
  who: string;
  shade: string;
  totals: number[][];
}
export interface Answer {
  refusal: RefusalView | null;
  forecasts: Forecast[];
  events: EventView[];
  firers: Array<{ name: string; art: string } | null>;
  targets: Array<{ name: string; art: string } | null>;
  roll: WantedRoll | null;
  choice: { prompt: string; options: Record<string, string> } | null;
  changed: Array<{ name: string; fate: string; gone: boolean; art: string }>;
}
