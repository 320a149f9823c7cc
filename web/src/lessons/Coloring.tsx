import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { ModeProps } from '../puzzles/logic/ModeSwitch.js';
import { usePlaying } from '../puzzles/logic/playing.js';
import { Results } from '../ui/Panel.js';
import { Workspace } from '../ui/Workspace.js';
import { Guide } from './Guide.js';
import type { ColoringLevel } from './levels.js';
import { progress } from './progress.js';

export function Coloring({ level, ...props }: ModeProps & { readonly level: ColoringLevel }): VNode {
  const { program, solved, frame, headline, help } = usePlaying(props);
  useEffect(() => {
    if (solved) progress.pass(level.id, program.cells.length);
  }, [solved]);
  return (
    <Workspace {...frame} tip={level.task}>
      <Guide level={level} session={props.session} passed={solved}>
        <Results>{headline}</Results>
      </Guide>
      <section class="section">{help}</section>
    </Workspace>
  );
}
