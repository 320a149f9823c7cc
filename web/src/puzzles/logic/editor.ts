import type { Tile, Transform } from 'gridwright/logic';
import * as logic from 'gridwright/logic';
import type { Stroke } from '../../board/controls.js';
import { notices } from '../../state/notices.js';
import {
  type Block,
  blockAt,
  blockBetween,
  clamped,
  contains,
  painted,
  type Size,
  sameSize,
  sizeOf,
  wholeOf,
  wrapped,
} from '../../state/rows.js';
import type { Session } from '../../state/session.js';
import { Store } from '../../state/store.js';
import {
  type Circuit,
  circuitOf,
  clear,
  extract,
  insert,
  programOf,
  resize,
  transform,
  transformBlock,
} from './circuit.js';
import { fresh, type LogicState } from './state.js';
import { applyTool, symbolOfKey, type Tool } from './tools.js';

const TRANSFORM_KEYS: Readonly<Record<string, Transform | undefined>> = { ']': 'rotate', m: 'mirror', f: 'flip' };

/** The block last copied. It outlives an editor, so that a block can be taken from a link to one's own grid. */
let clipboard: { readonly piece: Circuit; readonly text: string } | undefined;

/** The interface's state while editing, and the commands that turn it into edits of the session. */
export class Editor extends Store {
  tool: Tool = 'wire';
  brush = '>';
  private selected?: { readonly block: Block; readonly origin: object };

  constructor(private readonly session: Session<LogicState>) {
    super();
  }

  /** A selection lapses when another grid is opened, or when its own shrinks from under it. */
  get selection(): Block | undefined {
    if (this.selected?.origin !== this.session.origin) return undefined;
    const { block } = this.selected;
    const corner = { row: block.row + block.height - 1, col: block.col + block.width - 1 };
    return contains(this.whole, corner) ? block : undefined;
  }

  get canPaste(): boolean {
    return clipboard !== undefined;
  }

  choose(tool: Tool, brush = this.brush): void {
    this.tool = tool;
    this.brush = brush;
    this.select(undefined);
  }

  selectAll(): void {
    this.select(this.whole);
  }

  press(alternate: boolean): Stroke {
    const { session, brush, whole } = this;
    const tool = alternate ? 'erase' : this.tool;
    if (tool === 'select') {
      return (path) => this.select(blockBetween(clamped(whole, path[0]), clamped(whole, path[path.length - 1])));
    }
    const [before, gesture] = [session.state, {}];
    return (path) => {
      const circuit = applyTool(tool, brush, before.circuit, path);
      session.edit(circuit === before.circuit ? before : fresh(circuit), gesture);
    };
  }

  /** Typing moves the cursor on, as in a text. */
  key(key: string, cursor: Tile): Tile | undefined {
    const { circuit, selection } = this;
    const beside = (cols: number): Tile => wrapped(this.whole, { row: cursor.row, col: cursor.col + cols });
    const [symbol, how] = [symbolOfKey(key), TRANSFORM_KEYS[key.toLowerCase()]];
    if (symbol) {
      this.commit({ ...circuit, rows: painted(circuit.rows, [cursor], () => symbol) });
      return beside(1);
    }
    if (key === 'Backspace' && !selection) {
      this.commit(applyTool('erase', '', circuit, [beside(-1)]));
      return beside(-1);
    }
    if (how) this.transform(how, selection ?? blockAt(cursor));
    else if (key === 'Delete' || key === 'Backspace') this.commit(clear(circuit, selection ?? blockAt(cursor)));
    else if (key.toLowerCase() === 'p') this.commit(applyTool('pin', '', circuit, [cursor]));
    else if (key === 'Escape') this.select(undefined);
    else return undefined;
    return cursor;
  }

  /** Returns the block as text, for the system's clipboard. */
  copy(): string {
    const piece = extract(this.circuit, this.selection ?? this.whole);
    clipboard = { piece, text: logic.format(programOf(piece)) };
    this.changed();
    return clipboard.text;
  }

  cut(): string {
    const text = this.copy();
    this.clear();
    return text;
  }

  clear(): void {
    this.commit(clear(this.circuit, this.selection ?? this.whole));
  }

  /** Pastes a block at the selection or the cursor. Declines text from elsewhere unless a block is selected. */
  paste(cursor: Tile, text = clipboard?.text): boolean {
    const own = text?.replaceAll('\r', '') === clipboard?.text ? clipboard?.piece : undefined;
    const piece = own ?? (this.selection && text ? circuitOf(logic.parse(text)) : undefined);
    if (!piece) return false;
    const { row, col } = this.selection && contains(this.selection, cursor) ? this.selection : cursor;
    notices.attempt("Can't paste here", () => {
      this.commit(insert(this.circuit, piece, { row, col }));
      this.select({ row, col, ...sizeOf(piece.rows) });
    });
    return true;
  }

  transform(how: Transform, block = this.selection): void {
    notices.attempt("Can't turn this block", () => {
      const { circuit, whole } = this;
      const isWhole = !block || sameSize(block, whole);
      const [turned, place] = isWhole ? [transform(circuit, how)] : transformBlock(circuit, block, how);
      const wasSelected = this.selection !== undefined;
      this.commit(turned);
      if (wasSelected) this.select(place ?? this.whole);
    });
  }

  resize(size: Size): void {
    this.commit(resize(this.circuit, size));
  }

  commit(circuit: Circuit): void {
    if (circuit !== this.circuit) this.session.edit(fresh(circuit));
  }

  private get circuit(): Circuit {
    return this.session.state.circuit;
  }

  private get whole(): Block {
    return wholeOf(sizeOf(this.circuit.rows));
  }

  private select(block: Block | undefined): void {
    this.selected = block && { block, origin: this.session.origin };
    if (block) this.tool = 'select';
    this.changed();
  }
}
