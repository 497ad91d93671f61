//! Long seeded runs, and the fuzzer's chores.

// It defines the symbols that instrumented code calls.
extern crate libfuzzer_sys;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use clap::Parser;
use rdna_recomp_fuzz::{Case, SHAPES, Shape, TARGETS, Target, Verdict, damaged, damaged_shader, judge, translate};

const SLOW: Duration = Duration::from_secs(1);

#[derive(Parser)]
enum Command {
    /// Compile damaged shaders, and keep one reproducer for each kind of fault
    Damage { count: u64, keep: PathBuf, first_seed: Option<u64> },
    /// Check a target on its damaged seeds, and keep one input for each kind of fault
    Property { target: String, count: u64, keep: PathBuf },
    /// Compile a shape at a size, by default its greatest; with no name, list the shapes
    Shape {
        name: Option<String>,
        size: Option<u32>,
        /// Write its code here instead
        #[arg(long)]
        save: Option<PathBuf>,
    },
    /// Write each target's seeds to FOLDER/TARGET
    Seeds { folder: PathBuf },
    /// Turn an input of the `pipeline` target into a capture
    Reproduce { file: PathBuf, folder: PathBuf },
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Damage { count, keep, first_seed } => damage(first_seed.unwrap_or(0), count, &keep),
        Command::Property { target, count, keep } => property(&target, count, &keep),
        Command::Shape { name: None, .. } => {
            SHAPES.iter().for_each(|shape| println!("{} {}", shape.name, shape.full_size));
            Ok(())
        }
        Command::Shape { name: Some(name), size, save } => shape(&name, size, save),
        Command::Seeds { folder } => TARGETS.iter().try_for_each(|target| {
            let folder = folder.join(target.name);
            fs::create_dir_all(&folder)?;
            (target.seeds)().iter().zip(0..).try_for_each(|(seed, n)| Ok(fs::write(folder.join(format!("{n}")), seed)?))
        }),
        Command::Reproduce { file, folder } => {
            println!("{}", reproduce(&Case::from_bytes(&fs::read(file)?), &folder)?);
            Ok(())
        }
    }
}

/// This thread's time on a processor, as Linux counts it at each tick. Other load does not change it.
fn timed<T>(work: impl FnOnce() -> T) -> Result<(T, Duration)> {
    let now = || -> Result<Duration> {
        let counts = fs::read_to_string("/proc/thread-self/schedstat")?;
        Ok(Duration::from_nanos(counts.split(' ').next().unwrap_or_default().parse()?))
    };
    let (start, result) = (now()?, work());
    Ok((result, now()? - start))
}

/// Saves a capture, and gives the command that meets its fault.
fn reproduce(case: &Case, folder: &Path) -> Result<String> {
    case.compiler().save_reproducer(&case.input, &case.memory(), folder)?;
    fs::write(folder.join("case"), case.to_bytes())?;
    Ok(format!("recomp {} {}", folder.display(), case.flags()))
}

/// Counts outcomes, and faults by their message without its numbers.
#[derive(Default)]
struct Tally {
    accepted: u64,
    refused: u64,
    faults: BTreeMap<String, u64>,
}

impl Tally {
    fn add(&mut self, outcome: Result<Verdict>, keep: impl FnOnce() -> Result<String>) -> Result<()> {
        match outcome {
            Ok(Verdict::Accepted) => self.accepted += 1,
            Ok(Verdict::Refused) => self.refused += 1,
            Err(error) => {
                let message = format!("{error:#}");
                let words = message.lines().next().unwrap_or_default().split(' ');
                let gist = words.filter(|word| !word.contains(char::is_numeric)).take(14).collect::<Vec<_>>().join(" ");
                let count = self.faults.entry(gist).or_default();
                *count += 1;
                if *count == 1 {
                    println!("{}\n    {}", keep()?, message.trim());
                }
            }
        }
        Ok(())
    }

    fn finish(self) -> Result<()> {
        self.faults.iter().for_each(|(gist, count)| println!("{count:6} {gist}"));
        let faults: u64 = self.faults.values().sum();
        println!("{} accepted, {} refused, {faults} faults", self.accepted, self.refused);
        ensure!(faults == 0, "there were faults");
        Ok(())
    }
}

fn damage(first_seed: u64, count: u64, keep: &Path) -> Result<()> {
    let (mut tally, mut slowest) = (Tally::default(), (Duration::ZERO, 0));
    for seed in first_seed..first_seed + count {
        let case = damaged_shader(seed);
        let (outcome, time) = timed(|| translate(&case))?;
        slowest = slowest.max((time, seed));
        let verdict =
            if time > SLOW { Err(anyhow!("slow: {time:?}")) } else { judge(&outcome, case.compiler().host()) };
        tally.add(verdict, || reproduce(&case, &keep.join(seed.to_string())))?;
    }
    println!("the slowest took {:.0?} (seed {})", slowest.0, slowest.1);
    tally.finish()
}

fn property(name: &str, count: u64, keep: &Path) -> Result<()> {
    let Target { seeds, check, .. } = Target::named(name).context("no such target")?;
    let (seeds, mut tally, mut rng) = (seeds(), Tally::default(), fastrand::Rng::with_seed(1));
    for number in 0..count {
        let bytes = damaged(rng.choice(&seeds).context("no seeds")?, &mut rng);
        let outcome = std::panic::catch_unwind(|| check(&bytes)).unwrap_or_else(|_| Err(anyhow!("a panic")));
        tally.add(outcome, || {
            let path = keep.join(format!("{name}-{number}"));
            fs::create_dir_all(keep).and_then(|()| fs::write(&path, &bytes))?;
            Ok(path.display().to_string())
        })?;
    }
    tally.finish()
}

fn shape(name: &str, size: Option<u32>, save: Option<PathBuf>) -> Result<()> {
    let shape = Shape::named(name).context("no such shape")?;
    let size = size.unwrap_or(shape.full_size);
    let case = shape.case(size);
    if let Some(path) = save {
        return Ok(fs::write(path, &*case.input.code)?);
    }
    let bytes = case.input.code.len();
    let thread = std::thread::Builder::new().stack_size(256 << 10).spawn(move || timed(|| translate(&case)))?;
    let (outcome, time) = thread.join().map_err(|_| anyhow!("a panic"))??;
    let status = fs::read_to_string("/proc/self/status")?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or_default().trim();
    let outcome = match outcome {
        Ok(compiled) => format!("{} words", compiled.modules.iter().map(|module| module.words.len()).sum::<usize>()),
        Err(error) => error.to_string(),
    };
    println!("{name} {size}: {bytes} bytes, {time:.2?}, {peak}: {outcome}");
    Ok(())
}
