//! The passes, in order.

mod analyse;
mod compile;
mod form;
mod listing;
mod route;
mod stage;

pub(crate) use analyse::Analysis;
use rdna_recomp_abi::{CompileOptions, Fault};
use rdna_recomp_host::Host;
use rdna_recomp_ir::{Function, Phase, verify};
use rdna_recomp_runtime::resources::Key;

use crate::Shader;
use crate::debugging::Dump;

/// Runs the passes, and checks or prints the function between them.
#[derive(Default)]
pub(crate) struct Pipeline {
    /// The text of each step so far, while that is wanted.
    dump: Option<(Dump, String)>,
}

impl Pipeline {
    fn checkpoint(&mut self, pass: &str, f: &Function) -> Result<(), Fault> {
        match &mut self.dump {
            Some((Dump::Ir, text)) => *text += &format!("; after {pass}\n{f}\n"),
            Some((Dump::Cfg, text)) if text.is_empty() => *text = f.graphviz().to_string(),
            _ => {}
        }
        if cfg!(debug_assertions) && self.dump.is_none() {
            let phase = match pass {
                "lift" => Phase::Guest,
                "lower" => Phase::Host,
                _ => Phase::Both,
            };
            verify(f, phase).map_err(|error| Fault::internal(format!("after {pass}: {error}")))?;
        }
        Ok(())
    }

    pub fn dump(
        &mut self,
        shader: &Shader,
        key: &Key,
        host: &Host,
        options: &CompileOptions,
        dump: Dump,
    ) -> Result<String, Fault> {
        self.dump = Some((dump, String::new()));
        let function = &shader.analysis.planned(key).function;
        let compiled = self.checkpoint("analysis", function).and_then(|()| self.compile(shader, key, host, options));
        let text = self.dump.take().map(|(_, text)| text);
        compiled.map(|_| text.unwrap_or_default())
    }
}
