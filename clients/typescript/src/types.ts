// The gateway's messages. The generated schemas know every game, and these tie them to one.

import type { components } from "./schemas.js";

/** Every schema of the OpenAPI document, by name. */
export type Schemas = components["schemas"];
type BuiltInGames = Schemas["GameTypes"];

/** Each game's types. Add a plug-in's by merging a key into this interface. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type
export interface Games extends BuiltInGames {}
export type Game = keyof Games;

export type Options<G extends Game = Game> = Games[G]["options"];
export type View<G extends Game = Game> = Games[G]["view"];
export type GameEvent<G extends Game = Game> = Games[G]["event"];

type With<Base, Keys> = Omit<Base, keyof Keys> & Keys;
/** For each of these games, the base with its name and its options. */
type Sent<Base, G extends Game> = {
  [K in G]: With<Base, { game: K; options: Games[K]["full_options"] }>;
}[G];
type Given<Base, G extends Game> = { [K in G]: With<Base, { game: K; options?: Options<K> }> }[G];

export type NewTable<G extends Game = Game> = Given<Schemas["NewTable"], G>;
export type QuickMatch<G extends Game = Game> = Given<Schemas["QuickMatch"], G>;
export type Table<G extends Game = Game> = Sent<Schemas["TableInfo"], G>;
export type Result<G extends Game = Game> = Sent<Schemas["Result"], G>;
export type Seated<G extends Game = Game> = With<Schemas["Seated"], { table: Table<G> }>;
export type Spectating = With<Schemas["Spectating"], { table: Table }>;
export type ListedTable = Table & Pick<Schemas["ListedTable"], "set_aside">;
export type LiveTables = With<Schemas["LiveTables"], { tables: ListedTable[] }>;
export type Results = With<Schemas["Results"], { results: Result[] }>;
export type PlayerTables = With<
  Schemas["PlayerTables"],
  { live: ListedTable[]; results: Result[] }
>;
export type BotRequest<G extends Game = Game> = With<Schemas["BotRequest"], { view: View<G> }>;

export type Player = Schemas["Player"];
export type NewPlayer = Schemas["NewPlayer"];
export type SeatInfo = Schemas["SeatInfo"];
export type MatchRecord = Schemas["Record"];
export type Hint = Schemas["Hint"];
export type Said = Schemas["Said"];
export type Note = Schemas["Notes"]["notes"][number];

/** The table as one seat may know it. Compare `game`, and the rest narrows to that game's types. */
export type Update<G extends Game = Game> = {
  [K in G]: With<
    Schemas["Update"],
    {
      /** The client's copy of `table.game`, since TypeScript can't narrow on a nested key. */
      game: K;
      table: Table<K>;
      view: View<K> | null;
      events: GameEvent<K>[];
      missed?: With<Schemas["MissedMove"], { events: GameEvent<K>[] }>[];
      before_missed?: GameEvent<K>[];
      /** The client's list of the events since the update before, missed ones too, each once. */
      news: GameEvent<K>[];
      /** The client's copy of `deadline`, moved to this device's clock. */
      local_deadline: number | null;
    }
  >;
}[G];
