import { type ComponentType, useEffect, useState } from 'react';

/** A component that is fetched when first drawn. React's own `lazy` would hold it back for 300 ms once it is here. */
export function onDemand<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
): ComponentType<Props> {
  let loaded: { default: ComponentType<Props> } | undefined;
  // biome-ignore lint/correctness/noComponentHookFactories: like `lazy`, it is called once, at the top of a module
  return function OnDemand(props: Props) {
    const [module, setModule] = useState(loaded);
    useEffect(() => {
      void load().then((found) => {
        loaded = found;
        setModule(found);
      });
    }, []);
    return module && <module.default {...props} />;
  };
}
