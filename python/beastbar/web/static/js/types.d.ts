// The page's own types. Those of the server are in messages.d.ts.

type Child = Node | string | number | false | null | undefined | Child[];
type Props = Record<string, string | number | boolean | null | undefined | ((event: Event) => unknown)>;
type Page = (home: Home, parts: string[], signal: AbortSignal) => Child | Promise<Child>;

type TableState = Calls["look"]["answer"];
type PlayedState = BarState | ArenaState;
/** How cards are drawn: each seat's colour, and each animal's points where those count. */
type Paint = { names: string[]; points?: Record<string, number> };
/** A heading, and the text under it. */
type Caption = [Child, Child?];
/** The calls whose answer may be only their progress so far. */
type SlowCall = { [N in keyof Calls]: Calls[N]["answer"] extends Answer<unknown> ? N : never }[keyof Calls];
/** What a table asks of its user just now. */
type Prompt = { caption: Caption; actions?: Child };
