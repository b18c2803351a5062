//! The resident memory of one process over time.

use std::{fmt, fs};

/// What caches and the allocator may add after the first quarter, when every window has been seen.
const ALLOWANCE_MB: u64 = 24;

#[derive(Default)]
pub struct Memory {
    megabytes: Vec<u64>,
}

impl Memory {
    pub fn sample(&mut self, process: u32) {
        let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap();
        let resident = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap();
        let kilobytes: u64 = resident.trim_end_matches("kB").trim().parse().unwrap();
        self.megabytes.push(kilobytes / 1024);
    }

    /// Whether it rose in both of the last two quarters, and by more than the allowance in all.
    pub fn keeps_growing(&self) -> bool {
        let [_, second, third, fourth] = self.floors();
        second < third && third < fourth && fourth - second > ALLOWANCE_MB
    }

    /// The least in each part of the run. A search or a dialog comes and goes, but a leak lifts these.
    fn floors<const PARTS: usize>(&self) -> [u64; PARTS] {
        let edge = |part| part * self.megabytes.len() / PARTS;
        std::array::from_fn(|part| {
            self.megabytes[edge(part)..edge(part + 1)].iter().copied().min().unwrap_or_default()
        })
    }
}

impl fmt::Display for Memory {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let peak = self.megabytes.iter().max().unwrap_or(&0);
        write!(formatter, "least in each twelfth {:?} MB, most {peak} MB", self.floors::<12>())
    }
}

#[test]
fn a_leak_is_told_from_warming_up_and_from_a_passing_peak() {
    let grows = |megabytes: [u64; 8]| Memory { megabytes: megabytes.into() }.keeps_growing();
    assert!(grows([100, 110, 120, 200, 140, 150, 160, 170]));
    assert!(!grows([100, 140, 160, 160, 161, 161, 162, 162]));
    assert!(!grows([100, 100, 100, 130, 101, 200, 102, 300]));
}
