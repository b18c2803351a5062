use crate::output::Output;

pub fn run(_: Output) -> anyhow::Result<()> {
    anyhow::bail!("There are no puzzles")
}
