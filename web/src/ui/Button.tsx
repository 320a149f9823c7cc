import type { ComponentChildren, VNode } from 'preact';
import { Icon, type IconName } from './Icon.js';

interface ButtonProps {
  readonly label: string;
  readonly icon?: IconName;
  readonly pressed?: boolean;
  readonly disabled?: boolean;
  /** `compact` drops the label where room is short; `bare` never shows it. */
  readonly look?: 'primary' | 'plain' | 'compact' | 'bare';
  readonly onClick?: () => void;
  readonly submits?: boolean;
  /** Shown in place of an icon. */
  readonly children?: ComponentChildren;
}

export function Button(props: ButtonProps): VNode {
  const { label, icon, pressed, disabled, look = 'plain', onClick, submits, children } = props;
  // A button that is truly disabled would drop the keyboard's focus, as Undo would on its last step.
  return (
    <button
      type={submits ? 'submit' : 'button'}
      class={`button ${look}`}
      title={look === 'compact' || look === 'bare' ? label : undefined}
      aria-pressed={pressed}
      aria-disabled={disabled}
      onClick={(event) => (disabled ? event.preventDefault() : onClick?.())}
    >
      {icon && <Icon name={icon} />}
      {children}
      <span class="label">{label}</span>
    </button>
  );
}

export function IconButton(props: ButtonProps): VNode {
  return <Button {...props} look="bare" />;
}

export function Group({ label, look = 'group', children }: GroupProps): VNode {
  return (
    <fieldset class={look} aria-label={label}>
      {children}
    </fieldset>
  );
}

interface GroupProps {
  readonly label: string;
  readonly look?: 'group' | 'segments' | 'palette' | 'tabs';
  readonly children: ComponentChildren;
}

export interface Option {
  readonly label: string;
  readonly icon?: IconName;
}

interface ChoiceProps<Value extends string> extends Pick<GroupProps, 'label' | 'look'> {
  readonly options: Readonly<Record<Value, Option>>;
  readonly value: Value;
  onChange(value: NoInfer<Value>): void;
}

/** A row of buttons of which one is pressed. */
export function Choice<Value extends string>({ label, look, options, value, onChange }: ChoiceProps<Value>): VNode {
  return (
    <Group label={label} look={look}>
      {(Object.keys(options) as Value[]).map((option) => (
        <Button
          key={option}
          label={options[option].label}
          icon={options[option].icon}
          look={options[option].icon ? 'compact' : 'plain'}
          pressed={option === value}
          onClick={() => onChange(option)}
        />
      ))}
    </Group>
  );
}
