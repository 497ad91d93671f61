//! GFX12's `th` and `scope`.

use super::pieces::Choice;
use super::{Dialect, Piece, Visitor};
use crate::asm::cursor::{Cursor, Parsed};
use crate::{Encoding, Generation, ImageAction, Info, MemoryAction, Policy};

const LOAD: [&str; 8] = ["RT", "NT", "HT", "LU", "NT_RT", "RT_NT", "NT_HT", ""];
const STORE: [&str; 8] = ["RT", "NT", "HT", "WB", "NT_RT", "RT_NT", "NT_HT", "NT_WB"];
const ATOMIC: [&str; 8] = ["RT", "RETURN", "NT", "NT_RETURN", "CASCADE_RT", "CASCADE_RT", "CASCADE_NT", "CASCADE_NT"];
/// At system scope, this hint of a load or store has another name.
const BYPASS: u8 = 3;
const CASCADE: u8 = 4;

struct Hint<'a> {
    info: &'a Info,
    policy: Policy,
}

impl Hint<'_> {
    fn name(&self, hint: u8, scope: u8) -> String {
        let stores = self.info.access().is_some_and(|access| access.action == MemoryAction::Store)
            || self.info.image().is_some_and(|op| op.action == ImageAction::Store);
        let (kind, names) = if stores { ("STORE", STORE) } else { ("LOAD", LOAD) };
        match names[usize::from(hint)] {
            _ if self.info.is_atomic() && hint >= CASCADE && scope < Policy::DEVICE => format!("TH_ATOMIC_{hint:#x}"),
            _ if self.info.is_atomic() => format!("TH_ATOMIC_{}", ATOMIC[usize::from(hint)]),
            _ if hint == BYPASS && scope == Policy::SYSTEM => format!("TH_{kind}_BYPASS"),
            "" => format!("{hint:#x}"),
            name => format!("TH_{kind}_{name}"),
        }
    }
}

impl Piece for Hint<'_> {
    fn print(&self, _: Dialect) -> String {
        self.name(self.policy.hint, self.policy.scope)
    }

    fn parse(&mut self, cursor: &mut Cursor) -> Parsed<()> {
        let word = cursor.peek().replace("TH_ATOMIC_RT_RETURN", "TH_ATOMIC_RETURN");
        let is_named =
            |&hint: &u8| word == "TH_DEFAULT" || (0..=Policy::SYSTEM).any(|scope| self.name(hint, scope) == word);
        let unknown = || cursor.expected(&format!("a temporal hint, such as {}", self.name(1, 0)));
        self.policy.hint = (0..8).find(is_named).ok_or_else(unknown)?;
        cursor.advance();
        Ok(())
    }
}

/// Visits the policy, and returns the `glc` and `dlc` that it stands for.
pub(super) fn policy(info: &Info, policy: &mut Policy, v: &mut impl Visitor) -> (bool, bool) {
    if !matches!(info.encoding, Encoding::Vbuffer | Encoding::Vimage | Encoding::Vsample) {
        v.flag("scale_offset", &mut policy.reserved[1]);
    }
    let mut hint = Hint { info, policy: *policy };
    v.named("th", &mut hint, policy.hint != 0);
    let mut scope = Choice { index: policy.scope.into(), names: &["SCOPE_CU", "SCOPE_SE", "SCOPE_DEV", "SCOPE_SYS"] };
    v.named("scope", &mut scope, policy.scope != Policy::COMPUTE_UNIT);
    (policy.hint, policy.scope) = (hint.policy.hint, scope.index as u8);
    v.flag("nv", &mut policy.reserved[0]);
    policy.coherence(info)
}

/// The modifiers with which the row's generation controls the caches of vector memory.
pub(super) fn caches(info: &Info, of: &mut Policy, [glc, slc, dlc]: [&mut bool; 3], v: &mut impl Visitor) {
    if info.generation == Generation::Gfx12 {
        return (*glc, *dlc) = policy(info, of, v);
    }
    v.flag("glc", glc);
    v.flag("slc", slc);
    if info.generation == Generation::Gfx10 {
        v.flag("dlc", dlc);
    }
}
