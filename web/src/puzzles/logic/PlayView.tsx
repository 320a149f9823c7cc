import * as draw from 'gridwright/draw';
import type { Rule, Tile } from 'gridwright/logic';
import * as logic from 'gridwright/logic';
import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { type Known, useRequest } from '../../solver/answer.js';
import { countOf, tilesWith } from '../../state/rows.js';
import { Button, Choice } from '../../ui/Button.js';
import { useResettingState } from '../../ui/hooks.js';
import { Finish, Pending, Results, Section, Verdict } from '../../ui/Panel.js';
import { Workspace } from '../../ui/Workspace.js';
import { plural, sentence } from '../../ui/words.js';
import { UNDECIDED } from './circuit.js';
import { SymbolKey } from './Entities.js';
import { inspection } from './inspect.js';
import { type ModeProps, ModeSwitch } from './ModeSwitch.js';
import { NewPuzzle } from './NewPuzzle.js';
import { BRUSHES, type Brush, colored, playControls } from './play.js';
import { attentionOn, Steps } from './Steps.js';
import { fresh, useProgram } from './state.js';

const MOST_RULES_TOLD = 3;

export function PlayView({ session, viewport }: ModeProps): VNode {
  const { state } = session;
  const { circuit, attempt } = state;
  const program = useProgram(circuit);
  const [brush, setBrush] = useState<Brush>('cycle');
  const [pointed, setPointed] = useResettingState<readonly Tile[]>([], attempt);
  const [check, askCheck] = useRequest('check', attempt);
  const [hint, askHint] = useRequest('hint', attempt);

  const { broken, left, picture } = useMemo(() => {
    const broken = logic.brokenRules(program, attempt);
    const marks = { givens: tilesWith(circuit.pins, 'RB'), broken: broken.map(({ tile }) => tile) };
    return { broken, left: countOf(attempt, UNDECIDED), picture: draw.logic(program, { colors: attempt, ...marks }) };
  }, [program, circuit.pins, attempt]);
  const solved = left === 0 && broken.length === 0;

  const advice = hint.value;
  useEffect(() => {
    const [tile] = tilesOf(advice);
    if (tile) viewport.goTo(tile);
  }, [advice]);

  const giveHint = (): void => askHint({ program, given: attempt });
  const flagged = { tiles: broken.map(({ tile }) => tile), text: 'Its rule is broken.' };
  return (
    <Workspace
      session={session}
      viewport={viewport}
      border="wrap"
      picture={picture}
      controls={{
        ...inspection(program, { pins: circuit.pins, colors: attempt, flagged }),
        ...playControls(session, brush, giveHint),
      }}
      highlights={attentionOn(pointed.length > 0 ? pointed : tilesOf(advice))}
      tip="Colour every tile so that each rule holds. A click gives blue, then red, then blank; a drag paints."
      overlay={solved && <Finish>Solved!</Finish>}
      tools={
        <>
          <ModeSwitch session={session} />
          <Choice label="Colour" options={BRUSHES} value={brush} onChange={setBrush} />
        </>
      }
    >
      <section class="section">
        <Results>
          <Progress left={left} broken={broken} />
        </Results>
        <div class="row">
          <Button
            label="Am I right so far?"
            icon="check"
            disabled={solved}
            onClick={() => askCheck({ program, given: attempt })}
          />
          <Button label="Hint" icon="hint" disabled={solved} onClick={giveHint} />
        </div>
        <Results awaited={[check, hint]}>
          <Pending answer={check} doing="Checking" />
          {check.value && <p class="advice">{`${check.value.valid ? 'Yes' : 'No'}: ${check.value.message}.`}</p>}
          <Pending answer={hint} doing="Looking for a hint" />
          {advice && <p class="advice">{sentence(advice.message)}</p>}
        </Results>
        {advice && 'steps' in advice && <Steps steps={advice.steps} viewport={viewport} onPoint={setPointed} />}
        {advice?.status === 'hint' && (
          <Button
            label={`Make it ${advice.color}`}
            look="primary"
            onClick={() => session.edit(colored(state, [advice.tile], advice.color === 'blue' ? 'B' : 'R'))}
          />
        )}
      </section>
      <Checkpoint session={session} />
      <NewPuzzle session={session} />
      <Section title="What the hints call each entity">
        <SymbolKey />
      </Section>
    </Workspace>
  );
}

function tilesOf(advice: Known<'hint'> | undefined): readonly Tile[] {
  if (advice?.status === 'hint') return [advice.tile];
  return advice?.status === 'mistake' ? advice.tiles : [];
}

function Progress({ left, broken }: { readonly left: number; readonly broken: readonly Rule[] }): VNode {
  if (broken.length > 0) {
    return (
      <>
        <Verdict tone="bad">{plural(broken.length, 'rule')} broken</Verdict>
        {broken.slice(0, MOST_RULES_TOLD).map(({ message }) => (
          <p key={message}>{sentence(message)}</p>
        ))}
      </>
    );
  }
  if (left > 0) return <Verdict tone="plain">{plural(left, 'tile')} to go</Verdict>;
  return <Verdict tone="good">Solved: every rule holds</Verdict>;
}

function Checkpoint({ session }: Pick<ModeProps, 'session'>): VNode {
  const { state } = session;
  const { circuit, attempt, checkpoint } = state;
  const back = (): void => checkpoint && session.edit({ ...state, attempt: checkpoint });
  return (
    <Section title="Guessing">
      <p class="quiet" aria-live="polite">
        {checkpoint
          ? `A checkpoint is set, with ${plural(countOf(checkpoint, UNDECIDED), 'tile')} to go.`
          : 'Set a checkpoint before a guess, to come back to if it fails.'}
      </p>
      <div class="row">
        <Button label="Set checkpoint" icon="flag" onClick={() => session.edit({ ...state, checkpoint: attempt })} />
        <Button label="Return to it" icon="undo" disabled={!checkpoint || checkpoint === attempt} onClick={back} />
        <Button
          label="Start again"
          disabled={attempt === circuit.pins}
          onClick={() => session.edit(fresh(circuit, true))}
        />
      </div>
    </Section>
  );
}
