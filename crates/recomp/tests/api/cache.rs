use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Barrier};
use std::time::{Duration, SystemTime};
use std::{env, fs, thread};

use rdna_recomp::{Cache, Compiled, Compiler, ErrorKind, Host, Input, Key, NoMemory, Options, Priority, Shader};

use crate::{code, compile, compute, storing};

const PLENTY: u64 = 1 << 30;
const BLOCK: u64 = 4096;

/// A cache as a new process would have it.
fn open(folder: &Path, disk_bytes: u64) -> Cache {
    Cache::open(folder, 1 << 20, disk_bytes).unwrap()
}

fn analysed(input: &Input) -> Shader {
    Compiler::default().analyse(input, &NoMemory).unwrap()
}

fn through(cache: &Cache, shader: &Shader) -> Arc<Compiled> {
    cache.compile(&mut Compiler::default(), shader, &Key::default()).unwrap()
}

fn known(cache: &Cache, shader: &Shader) -> Option<Arc<Compiled>> {
    cache.get(&Compiler::default(), shader, &Key::default()).map(Result::unwrap)
}

fn files(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn all_that_changes_a_module_is_in_its_name() {
    let mut wide = storing(1);
    wide.registers.set_named("COMPUTE_NUM_THREAD_X", 128).unwrap();
    let mut with_constants = storing(1);
    with_constants.code = (&[&with_constants.code[..], &[1; 4]].concat()).into();
    let mut other_set = Options::default();
    other_set.layout.set = 1;
    let cases = [
        (storing(1), Key::default(), Compiler::default()),
        (storing(2), Key::default(), Compiler::default()),
        (wide, Key::default(), Compiler::default()),
        (with_constants, Key::default(), Compiler::default()),
        (storing(1), Key::generic(), Compiler::default()),
        (storing(1), Key::default(), Compiler::new(Host::minimal(), Options::default())),
        (storing(1), Key::default(), Compiler::new(Host::default(), other_set)),
    ];
    let folder = tempfile::tempdir().unwrap();
    for (hits, compiles) in [(0, cases.len()), (cases.len(), 0)] {
        let cache = open(folder.path(), PLENTY);
        for (input, key, mut compiler) in cases.clone() {
            let shader = cache.analyse(&mut compiler, &input, &NoMemory).unwrap();
            assert_eq!(*cache.compile(&mut compiler, &shader, &key).unwrap(), compiler.compile(&shader, &key).unwrap());
        }
        assert_eq!((cache.stats().hits, cache.stats().compiles), (hits as u64, compiles as u64));
    }
}

#[test]
fn a_shader_is_the_same_at_another_address() {
    let cache = Cache::in_memory(1 << 20);
    let mut moved = storing(1);
    (moved.code_address, moved.user_data) = (0x7000_0000, vec![1, 2, 3, 4]);
    assert!(Arc::ptr_eq(&through(&cache, &analysed(&storing(1))), &through(&cache, &analysed(&moved))));
}

#[test]
fn refusals_are_remembered() {
    let folder = tempfile::tempdir().unwrap();
    let (broken, shader) = (compute("s_nop 0\n .long 0xffffffff"), analysed(&storing(1)));
    let mut compiler = Compiler::default();
    compiler.options_mut().layout.push_constant_offset = 2;
    let expected = (compiler.analyse(&broken, &NoMemory).err(), compiler.compile(&shader, &Key::default()).err());
    assert!(expected.0.is_some() && expected.1.is_some());
    for hits in [0, 2] {
        let cache = open(folder.path(), PLENTY);
        let first = cache.analyse(&mut compiler, &broken, &NoMemory).err();
        assert_eq!((first, cache.compile(&mut compiler, &shader, &Key::default()).err()), expected);
        assert_eq!(cache.stats().hits, hits);
    }
}

#[test]
fn a_refusal_that_came_of_a_pointer_is_not_held_against_another() {
    let (cache, mut compiler) = (Cache::in_memory(1 << 20), Compiler::default());
    let mut input = compute("s_swappc_b64 s[4:5], s[0:1]\n s_endpgm\n .long 0xffffffff\n s_setpc_b64 s[4:5]");
    input.code_address = 0x1000;
    let mut call = |address: u32, memory: &dyn rdna_recomp::GuestMemory| {
        input.user_data = vec![address, 0, 0, 0];
        cache.analyse(&mut compiler, &input, memory).map(drop).map_err(|error| error.kind())
    };
    assert_eq!(call(0x1008, &NoMemory), Err(ErrorKind::Invalid));
    assert_eq!(call(0x100c, &NoMemory), Ok(()));

    let returns = code("s_setpc_b64 s[4:5]");
    let loaded = |_: u64, bytes: &mut [u8]| {
        bytes.iter_mut().zip(returns.iter().cycle()).for_each(|(to, from)| *to = *from);
        true
    };
    assert!(call(0x9000, &NoMemory).is_err());
    assert_eq!(call(0x9000, &loaded), Ok(()));
}

#[test]
fn a_damaged_entry_costs_one_compile() {
    let folder = tempfile::tempdir().unwrap();
    let (shader, other) = (analysed(&storing(1)), analysed(&storing(2)));
    through(&open(folder.path(), PLENTY), &other);
    let misplaced = files(folder.path()).remove(0);
    let others_entry = fs::read(&misplaced).unwrap();
    fs::remove_file(misplaced).unwrap();
    let expected = through(&open(folder.path(), PLENTY), &shader);
    let path = files(folder.path()).remove(0);
    let whole = fs::read(&path).unwrap();

    for at in (0..whole.len()).filter(|at| *at < 64 || at % 13 == 0) {
        let mut flipped = whole.clone();
        flipped[at] ^= 1 << (at % 8);
        for damaged in [&flipped, &whole[..at]] {
            fs::write(&path, damaged).unwrap();
            assert_eq!(known(&open(folder.path(), PLENTY), &shader), None, "byte {at}");
        }
    }
    let of_another_build = include_bytes!("../stored/cache-entry-1.bin");
    for foreign in [&others_entry[..], of_another_build, &vec![0; whole.len()]] {
        fs::write(&path, foreign).unwrap();
        let cache = open(folder.path(), PLENTY);
        assert_eq!((through(&cache, &shader), cache.stats().compiles), (expected.clone(), 1));
        assert_eq!(fs::read(&path).unwrap(), whole);
    }
}

#[test]
fn a_folder_that_is_gone_costs_only_the_disk_level() {
    let folder = tempfile::tempdir().unwrap();
    let (cache, shader) = (open(folder.path(), PLENTY), analysed(&storing(1)));
    fs::remove_dir(folder.path()).unwrap();
    fs::write(folder.path(), "a file in its place").unwrap();
    assert_eq!(*through(&cache, &shader), compile(&storing(1), &Key::default()).unwrap());
    assert!(known(&cache, &shader).is_some());
    assert_eq!(cache.stats().failed_writes, 1);
    fs::remove_file(folder.path()).unwrap();
}

#[test]
fn a_folder_that_was_cleared_fills_again() {
    let folder = tempfile::tempdir().unwrap();
    let (cache, shader) = (open(folder.path(), PLENTY), analysed(&storing(1)));
    through(&cache, &analysed(&storing(2)));
    fs::remove_dir_all(folder.path()).unwrap();
    through(&cache, &shader);
    assert!(known(&open(folder.path(), PLENTY), &shader).is_some());
}

#[test]
fn the_disk_level_is_bounded_and_keeps_what_is_used() {
    const LIMIT: u64 = 16 * BLOCK;
    let folder = tempfile::tempdir().unwrap();
    let notes = folder.path().join("notes.txt");
    fs::write(&notes, "not the cache's").unwrap();
    let (cache, favourite) = (open(folder.path(), LIMIT), analysed(&storing(1)));
    through(&cache, &favourite);
    for value in 2..50 {
        // Ages every file, so that the order does not hang on how fine the file system's clock is.
        for path in files(folder.path()) {
            let file = fs::File::options().write(true).open(path).unwrap();
            file.set_modified(SystemTime::now() - Duration::from_secs(60)).unwrap();
        }
        assert!(known(&open(folder.path(), LIMIT), &favourite).is_some(), "after {value} others");
        through(&cache, &analysed(&storing(value)));
        let entries = files(folder.path()).into_iter().filter(|path| *path != notes);
        assert!(entries.map(|path| fs::metadata(path).unwrap().len().next_multiple_of(BLOCK)).sum::<u64>() <= LIMIT);
    }
    assert!(notes.exists());
}

#[test]
fn the_memory_level_is_bounded_and_keeps_what_is_used() {
    const LIMIT: usize = 16 << 10;
    let (cache, favourite) = (Cache::in_memory(LIMIT), analysed(&storing(1)));
    let mut modules = Vec::new();
    for value in 2..50 {
        through(&cache, &favourite);
        modules.push(Arc::downgrade(&through(&cache, &analysed(&storing(value)))));
    }
    let held: usize = modules.iter().filter_map(|it| it.upgrade()).map(|it| 4 * it.modules[0].words.len()).sum();
    assert!((1..=LIMIT).contains(&held), "{held} bytes");
    assert_eq!(cache.stats().compiles, 49);
}

#[test]
fn threads_share_one_compile() {
    let (cache, shader, start) = (Cache::in_memory(1 << 20), analysed(&storing(1)), Barrier::new(8));
    thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| (start.wait(), through(&cache, &shader)));
        }
    });
    assert_eq!((cache.stats().compiles, cache.stats().hits), (1, 7));
}

const WRITER_FOLDER: &str = "RECOMP_TEST_WRITER_FOLDER";
/// Less than the shaders take, so that writers never run out of work.
const CROWDED: u64 = 8 * BLOCK;

/// This test's own program, as a process that writes to `folder` until it is killed.
fn start_writer(folder: &Path) -> Child {
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(["--exact", "cache::killed_writers_leave_nothing_wrong", "--nocapture"]).env(WRITER_FOLDER, folder);
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.as_mut().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().ends_with("writing")));
    child
}

#[test]
fn killed_writers_leave_nothing_wrong() {
    let shaders: Vec<Shader> = (0..12).map(|value| analysed(&storing(value))).collect();
    if let Some(folder) = env::var_os(WRITER_FOLDER) {
        let cache = Cache::open(folder.as_ref(), 0, CROWDED).unwrap();
        println!("writing");
        // It ends by itself if its parent was killed first.
        for _ in 0..100_000 {
            through(&cache, &shaders[fastrand::usize(..shaders.len())]);
        }
        return;
    }
    let expected: Vec<_> = shaders.iter().map(|shader| compile(shader.input(), &Key::default()).unwrap()).collect();
    let folder = tempfile::tempdir().unwrap();
    let (mut random, mut found) = (fastrand::Rng::with_seed(7), 0);
    for _ in 0..100 {
        for mut writer in [start_writer(folder.path()), start_writer(folder.path())] {
            thread::sleep(Duration::from_micros(random.u64(..4000)));
            assert_eq!(writer.try_wait().unwrap(), None, "a writer failed");
            writer.kill().unwrap();
            writer.wait().unwrap();
            let cache = open(folder.path(), CROWDED);
            for (shader, expected) in shaders.iter().zip(&expected) {
                found += known(&cache, shader).inspect(|got| assert_eq!(**got, *expected)).iter().count();
            }
        }
        // With no writer left, every file that has an entry's name can be read.
        let cache = open(folder.path(), CROWDED);
        let named = files(folder.path()).into_iter().filter(|path| path.file_stem().unwrap().len() == 32).count();
        assert_eq!(shaders.iter().filter_map(|shader| known(&cache, shader)).count(), named);
    }
    assert!(found >= 200, "the writers wrote too little to tell: {found}");
}

#[test]
fn requests_are_served_once_each_and_by_priority() {
    let (cache, mut compiler) = (Cache::in_memory(1 << 20), Compiler::default());
    let shaders = [1, 2, 3, 4].map(|value| analysed(&storing(value)));
    let requests = [(0, Priority::Low), (1, Priority::Low), (2, Priority::Normal), (3, Priority::High)];
    for (index, priority) in requests.into_iter().chain([(1, Priority::High), (3, Priority::Low)]) {
        cache.request(&compiler, &shaders[index], &Key::default(), priority);
    }
    assert_eq!(known(&cache, &shaders[3]), None);
    compiler.options_mut().layout.set = 2;
    for index in [3, 1, 2, 0] {
        let done = cache.work(&mut compiler, Duration::ZERO).unwrap().unwrap();
        assert_eq!(*done, compile(shaders[index].input(), &Key::default()).unwrap());
        assert_eq!(known(&cache, &shaders[index]), Some(done));
    }
    assert!(cache.work(&mut compiler, Duration::ZERO).is_none());
    assert_eq!(cache.stats().compiles, 4);
}

#[test]
fn a_waiting_worker_wakes_for_a_request() {
    let (cache, shader) = (Cache::in_memory(1 << 20), analysed(&storing(1)));
    thread::scope(|scope| {
        let worker = scope.spawn(|| cache.work(&mut Compiler::default(), Duration::MAX));
        cache.request(&Compiler::default(), &shader, &Key::default(), Priority::Low);
        assert_eq!(worker.join().unwrap().map(Result::unwrap), known(&cache, &shader));
    });
}
