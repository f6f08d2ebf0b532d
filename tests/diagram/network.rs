use evs_lab::diagram::network::{Area, LinkState, Network, Point, regroup};
use evs_lab::model::{Label, ProcessId, ProcessSet, RuleSet};
use evs_lab::play::Run;

use crate::support::RandomRun;

/// The panel on a laptop, a projector and a phone.
const SIZES: [(i32, i32); 3] = [(390, 280), (580, 520), (360, 400)];

fn laid_out(lines: &str) -> (Run, Network) {
    let run = Run::parse(&lines.replace("; ", "\n")).unwrap();
    let network = Network::lay_out(run.world(), run.names(), 390, 280);
    (run, network)
}

#[test]
fn labels_keep_apart_and_within_the_frame_and_every_packet_is_shown_once() {
    for seed in 0..84 {
        let mut run = RandomRun::new(seed, 2 + seed as usize % 7, RuleSet::Strict);
        for moment in 0..300 {
            run.advance();
            let mut names = run.names();
            if seed % 4 == 0 {
                for label in names.processes.iter_mut().chain(&mut names.messages) {
                    *label = Label::new(&format!("a-rather-long-name-{}", label.as_str()));
                }
            }
            let (width, height) = SIZES[moment % SIZES.len()];
            let network = Network::lay_out(&run.world, &names, width, height);
            let frame = Area { centre: Point { x: width / 2, y: height / 2 }, width, height };
            let captions =
                network.nodes.iter().flat_map(|node| node.captions().chain([&node.name]));
            let stacks = network.stacks.iter().map(|stack| stack.area);
            let areas: Vec<Area> = captions.map(|caption| caption.area).chain(stacks).collect();
            for (index, area) in areas.iter().enumerate() {
                let case = format!("seed {seed}, moment {moment}: {area:?}");
                assert!(frame.contains(area), "{case} is clipped");
                assert_eq!(
                    areas[..index].iter().find(|other| other.overlaps(area)),
                    None,
                    "{case}"
                );
            }
            assert!(network.nodes.iter().all(|node| node.phase.is_some()), "seed {seed}, {moment}");
            let mut shown = Vec::new();
            for stack in &network.stacks {
                assert_eq!(stack.route.packets(&run.world).count(), stack.count);
                shown.extend(stack.route.packets(&run.world));
            }
            shown.sort();
            assert_eq!(shown, run.world.packets());
        }
    }
}

#[test]
fn in_a_low_frame_no_process_hides_another() {
    for names in ["p q", "p q r", "p q r s", "p q r s t", "p q r s t u"] {
        let run = Run::parse(&format!("processes {names}")).unwrap();
        for height in 80..280 {
            let nodes = Network::lay_out(run.world(), run.names(), 370, height).nodes;
            for (index, node) in nodes.iter().enumerate() {
                let hides = nodes[..index].iter().any(|other| other.disc.overlaps(&node.disc));
                assert!(!hides, "{names} in {height}");
            }
        }
    }
}

#[test]
fn a_one_way_link_points_at_the_process_that_can_receive() {
    let (_, network) = laid_out("processes p q; change q {q}");
    let LinkState::OneWay([tip, ..]) = network.links[0].state else { panic!("it is one-way") };
    let [p, q] = network.links[0].ends;
    assert!((tip - p).length() < (tip - q).length());
    assert_eq!(network.components.len(), 2);
}

#[test]
fn dropping_a_process_moves_it_to_the_component_there_or_cuts_it_off() {
    let (run, network) = laid_out("processes p | q r s");
    let drop_at = |process, point| {
        let process = ProcessId(process);
        regroup(run.world(), run.names(), process, network.company_at(process, point))
    };
    let [p, q, r, s] = [0, 1, 2, 3].map(|index| network.nodes[index].disc.centre);
    let amid = q.toward(s, 50).toward(r, 40);
    assert_eq!(drop_at(0, amid).unwrap(), "partition p q r s");
    assert_eq!(drop_at(2, p).unwrap(), "partition p r | q s");
    assert_eq!(drop_at(1, Point { x: -50, y: -50 }).unwrap(), "partition q | r s");
    assert_eq!(drop_at(1, amid), None);
    assert_eq!(regroup(run.world(), run.names(), ProcessId(0), ProcessSet::EMPTY), None);
}
