// The page's own types. Those of the server are in messages.d.ts.

type Child = Node | string | number | false | null | undefined | Child[];
type Props = Record<string, string | number | boolean | null | undefined | ((event: Event) => unknown)>;
type Page = (home: Home, parts: string[], signal: AbortSignal) => Child | Promise<Child>;

type TableState = Calls["look"]["answer"];
type PlayedState = BarState | ArenaState;
type Outcome = Pick<Option, "queue" | "admitted" | "drained">;
type Mistake = Judged & { position: Position; counsel: AdviceScene };
/** The calls whose answer may be only their progress so far. */
type SlowCall = { [N in keyof Calls]: Calls[N]["answer"] extends Answer<unknown> ? N : never }[keyof Calls];
