import type { Command } from "commander";

interface ComparingCommand<Flags> {
  name: string;
  description: string;
  addOptions(command: Command): Command;
  /** `second` holds the flags after `vs`. */
  run(first: Flags, second?: Flags): Promise<void>;
}

/** Adds a command that takes one configuration, or two with `vs` between them. */
export function addComparingCommand<Flags>(
  program: Command,
  { name, description, addOptions, run }: ComparingCommand<Flags>,
): void {
  const command = addOptions(program.command(name))
    .description(description)
    .action((flags) => run(flags));

  const versus = addOptions(command.command("vs"))
    .description("compare with a second configuration: the first, with the flags that follow")
    .action((flags) => run(command.opts() as Flags, flags));
  // The first configuration has read the variables. Here they would beat its flags.
  for (const option of versus.options) option.envVar = undefined;
}
