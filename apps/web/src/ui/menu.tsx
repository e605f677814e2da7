import { Menu } from '@base-ui/react/menu';
import { Check, ChevronDown } from 'lucide-react';
import { createContext, type ReactElement, type ReactNode, use } from 'react';

interface Option<Value> {
  value: Value;
  label: ReactNode;
  hint?: ReactNode;
}

interface Trigger {
  button: ReactNode;
  buttonProps?: Menu.Trigger.Props | undefined;
}

export const IsInDialog = createContext(false);

const ITEM =
  'grid cursor-pointer grid-cols-[16px_1fr_auto] items-center gap-2 rounded-md px-2 py-1.5 outline-none data-highlighted:bg-selected';

function Frame({ button, buttonProps, children }: Trigger & { children: ReactNode }): ReactElement {
  // A dialog hides the rest of the page from screen readers, so its menus must stay with it.
  const container = use(IsInDialog) ? undefined : document.getElementById('popups');
  return (
    <Menu.Root modal={false}>
      <Menu.Trigger className="button" {...buttonProps}>
        {button}
        <ChevronDown size={13} className="shrink-0 text-soft" aria-hidden />
      </Menu.Trigger>
      <Menu.Portal container={container}>
        <Menu.Positioner sideOffset={4} align="end" className="z-30">
          <Menu.Popup className="popup max-h-(--available-height) min-w-48 max-w-xl overflow-auto p-1">
            {children}
          </Menu.Popup>
        </Menu.Positioner>
      </Menu.Portal>
    </Menu.Root>
  );
}

function ItemText({ label, hint }: Option<unknown>): ReactElement {
  return (
    <>
      <span className="col-start-2">{label}</span>
      <span className="pl-4 text-soft text-xs tabular-nums">{hint}</span>
    </>
  );
}

interface MenuProps<Value, Chosen> extends Trigger {
  options: Option<Value>[];
  chosen: Chosen;
  onChange(chosen: Chosen): void;
}

export function SelectMenu<Value extends string>({
  options,
  chosen,
  onChange,
  ...trigger
}: MenuProps<Value, Value>): ReactElement {
  return (
    <Frame {...trigger}>
      <Menu.RadioGroup value={chosen} onValueChange={onChange}>
        {options.map((option) => (
          <Menu.RadioItem key={option.value} value={option.value} closeOnClick className={ITEM}>
            <Menu.RadioItemIndicator render={<Check size={14} />} />
            <ItemText {...option} />
          </Menu.RadioItem>
        ))}
      </Menu.RadioGroup>
    </Frame>
  );
}

export function MultiSelectMenu<Value extends string>({
  button,
  options,
  chosen,
  onChange,
}: MenuProps<Value, Value[]>): ReactElement {
  return (
    <Frame
      button={
        <>
          {button}
          {chosen.length > 0 && <span className="tally">{chosen.length}</span>}
        </>
      }
    >
      {options.map((option) => (
        <Menu.CheckboxItem
          key={option.value}
          checked={chosen.includes(option.value)}
          onCheckedChange={(isOn) =>
            onChange(isOn ? [...chosen, option.value] : chosen.filter((value) => value !== option.value))
          }
          className={ITEM}
        >
          <Menu.CheckboxItemIndicator render={<Check size={14} />} />
          <ItemText {...option} />
        </Menu.CheckboxItem>
      ))}
    </Frame>
  );
}
