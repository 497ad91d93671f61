//! An inspection, for the terminal. The warnings come last, where they stay in view.

use std::fmt::{self, Display, Formatter};

use super::{Descriptor, HostModule, Inspection, StageReport};
use crate::words::list;

/// A long shader may have hundreds of instructions of one approximation.
const MOST_OFFSETS: usize = 6;

impl Display for Inspection {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.description.lines().try_for_each(|line| writeln!(f, "{line}"))?;
        writeln!(f, "\n{}", self.target)?;
        self.work.iter().try_for_each(|line| writeln!(f, "  {line}"))?;
        self.stages.iter().try_for_each(|stage| write!(f, "\n{stage}"))?;
        match &self.warnings[..] {
            [] => writeln!(f, "\nEvery table is readable, and every descriptor that the CPU finds leads to memory."),
            warnings => {
                warnings.iter().try_for_each(|warning| write!(f, "\nwarning: {warning}")).and_then(|()| writeln!(f))
            }
        }
    }
}

fn hex(words: &[u32]) -> String {
    words.iter().map(|word| format!("{word:08x}")).collect::<Vec<_>>().join(" ")
}

impl Display for StageReport {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.stage)?;
        self.state.iter().try_for_each(|line| writeln!(f, "  {line}"))?;
        for (row, words) in self.user_data.chunks(8).enumerate() {
            writeln!(f, "  user data {:>2}: {}", 8 * row, hex(words))?;
        }
        self.descriptors.iter().try_for_each(|descriptor| write!(f, "\n{descriptor}"))?;
        if let Some(error) = &self.error {
            return writeln!(f, "\n  refused: {error}");
        }
        writeln!(f, "\n  key: {}", self.key)?;
        self.modules.iter().try_for_each(|module| module.fmt(f))
    }
}

impl Display for Descriptor {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "  {}: {}", self.name(), self.meaning)?;
        if self.kind.ends_with('#') {
            writeln!(f, "      words  {}", hex(&self.words))?;
        }
        writeln!(f, "      from   {}", self.root)?;
        for load in &self.loads {
            let outcome = if load.failed() { format!(": {}", load.outcome) } else { String::new() };
            writeln!(f, "          -> {} bytes at {}{outcome}", load.bytes, load.place)?;
        }
        self.first_use.iter().try_for_each(|site| writeln!(f, "      used   {site}"))?;
        self.key.iter().try_for_each(|key| writeln!(f, "      key    {key}"))?;
        self.problem.iter().try_for_each(|problem| writeln!(f, "      !      it {problem}"))
    }
}

impl Display for HostModule {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "  {} module of {} words", self.stage, self.words)?;
        let site = self.wave_form_site.as_ref().map(|site| format!(": {site}")).unwrap_or_default();
        writeln!(f, "      {} form, because {}{site}", self.wave_form, self.wave_form_reason)?;
        for requirement in &self.requirements {
            let verb = if requirement.is_essential { "needs" } else { "uses" };
            let site = requirement.site.as_ref().map_or("the module as a whole".into(), |site| site.to_string());
            writeln!(f, "      {verb} {} for {site}", requirement.feature)?;
        }
        for (kind, offsets) in &self.approximations {
            let shown = list(offsets.iter().take(MOST_OFFSETS).map(|offset| format!("{offset:#06x}")));
            let more = offsets.len().checked_sub(MOST_OFFSETS + 1).map(|more| format!(" and {} more", more + 1));
            writeln!(f, "      approximates {kind} at {shown}{}", more.unwrap_or_default())?;
        }
        Ok(())
    }
}
