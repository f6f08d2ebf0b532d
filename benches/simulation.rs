//! How fast `evs test` drives a program, against bare round trips over a pipe to that program:
//! `cargo bench --bench simulation`.

use std::env;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

const ROUNDS: usize = 3;
const ROUND_TRIPS: u64 = 200_000;
/// With a tick of 2 ms, a run has about 16,000 inputs.
const TICK: &str = "2";
const NO_TICK: &str = "null";

/// Passes `reliable` with next to no work: it sends each message eight times, and keeps a timer going.
fn node(tick: &str) -> io::Result<()> {
    let timer = format!("[{{\"type\":\"timer\",\"name\":\"tick\",\"after\":{tick}}}]\n");
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    let (mut line, mut nodes, mut delivered) = (String::new(), Vec::new(), Vec::new());
    while input.read_line(&mut line)? > 0 {
        if line.contains(r#""timer""#) {
            output.write_all(timer.as_bytes())?;
        } else if let Some((_, rest)) = line.split_once(r#""nodes":["#) {
            nodes =
                rest.split([',', ']']).take_while(|it| it.len() == 3).map(str::to_owned).collect();
            output.write_all(timer.as_bytes())?;
        } else if let Some(label) = field(&line, r#""message":"#) {
            let send = |to| format!(r#"{{"type":"send","to":{to},"body":{label}}}"#);
            let sends = Vec::from_iter(nodes.iter().flat_map(|to| vec![send(to); 8]));
            output.write_all(format!("[{}]\n", sends.join(",")).as_bytes())?;
        } else if let Some(label) = field(&line, r#""body":"#).filter(|it| !delivered.contains(it))
        {
            output.write_all(
                format!("[{{\"type\":\"deliver\",\"message\":{label}}}]\n").as_bytes(),
            )?;
            delivered.push(label);
        } else {
            output.write_all(b"[]\n")?;
        }
        line.clear();
    }
    Ok(())
}

fn field(line: &str, key: &str) -> Option<String> {
    Some(line.split_once(key)?.1.split([',', '}']).next()?.to_owned())
}

/// The limit: a write and a read for each input, and nothing else.
fn round_trips() -> io::Result<()> {
    let mut node = this(&["--node", TICK]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let mut input = node.stdin.take().unwrap();
    let (mut output, mut line) = (BufReader::new(node.stdout.take().unwrap()), Vec::new());
    for _ in 0..ROUND_TRIPS {
        input.write_all(b"{\"type\":\"timer\",\"now\":4000,\"name\":\"tick\"}\n")?;
        line.clear();
        assert!(output.read_until(b'\n', &mut line)? > 0);
    }
    drop(input);
    node.wait().map(drop)
}

fn this(arguments: &[&str]) -> Command {
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(arguments);
    command
}

/// Inputs for each second of CPU time, that of the nodes included, and for each second that passes.
#[derive(Clone, Copy)]
struct Rate {
    cpu: f64,
    wall: f64,
}

fn cpu_seconds(mut child: Child) -> f64 {
    let used = child.wait4().unwrap();
    assert!(used.status.success());
    (used.rusage.utime + used.rusage.stime).as_secs_f64()
}

fn bare(cores: usize) -> Rate {
    let start = Instant::now();
    let children = Vec::from_iter((0..cores).map(|_| this(&["--round-trips"]).spawn().unwrap()));
    let cpu: f64 = children.into_iter().map(cpu_seconds).sum();
    let inputs = (ROUND_TRIPS * cores as u64) as f64;
    Rate { cpu: inputs / cpu, wall: inputs / start.elapsed().as_secs_f64() }
}

fn tested(tick: &str) -> Rate {
    let mut command = Command::new(env!("CARGO_BIN_EXE_evs"));
    command.args(["test", "--stage", "reliable", "--json", "--"]);
    command.arg(env::current_exe().unwrap()).args(["--node", tick]);
    let (start, mut report) = (Instant::now(), String::new());
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_to_string(&mut report).unwrap();
    let cpu = cpu_seconds(child);
    let inputs =
        serde_json::from_str::<serde_json::Value>(&report).unwrap()["events"].as_f64().unwrap();
    Rate { cpu: inputs / cpu, wall: inputs / start.elapsed().as_secs_f64() }
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn compare() {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let rounds = [(); ROUNDS].map(|()| [bare(cores), tested(TICK), tested(NO_TICK)]);
    println!(
        "| On {cores} cores | Inputs for each CPU second | Share | Inputs each second | Share |"
    );
    println!("|---|---|---|---|---|");
    let rate = |row: usize| Rate {
        cpu: median(rounds.iter().map(|round| round[row].cpu)),
        wall: median(rounds.iter().map(|round| round[row].wall)),
    };
    let limit = rate(0);
    for (row, name) in ["Bare round trips", "Long runs", "Short runs"].into_iter().enumerate() {
        let Rate { cpu, wall } = rate(row);
        let [of_cpu, of_wall] = [cpu / limit.cpu, wall / limit.wall].map(|share| share * 100.0);
        println!("| {name} | {cpu:.0} | {of_cpu:.0}% | {wall:.0} | {of_wall:.0}% |");
    }
}

fn main() {
    let arguments = Vec::from_iter(env::args().skip(1));
    match Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        ["--node", tick] => node(tick).unwrap(),
        ["--round-trips"] => round_trips().unwrap(),
        _ => compare(),
    }
}
