//! Mistakes that a review has found, on their way to the progress of whoever made them.

use wuzi_core::{
    message::Message,
    practice::{Advance, Problem},
};

use super::profiles::Profiles;

/// Each with the id of its profile, which for the guest is empty.
#[derive(Default)]
pub struct UnsavedMistakes(Vec<(String, Vec<Problem>)>);

impl UnsavedMistakes {
    pub fn add(&mut self, profile: Option<&str>, mistakes: &[Problem]) {
        self.0.push((profile.unwrap_or_default().to_owned(), mistakes.to_vec()));
    }

    /// What cannot be written waits for the next call.
    pub fn save(&mut self, profiles: &Profiles) -> Result<(), Message> {
        let mut saved = Ok(());
        self.0.retain(|(id, mistakes)| {
            // The guest must not inherit those of a profile that has been deleted.
            if !id.is_empty() && profiles.roster().profile(id).is_none() {
                return false;
            }
            let (mut store, trouble) = profiles.open_progress(id);
            let written = trouble.map_or(Ok(()), Err).and_then(|()| {
                store.update(|progress| {
                    mistakes.iter().for_each(|it| progress.advance(Advance::Erred(it.clone())));
                    Ok(())
                })
            });
            written.map_err(|cause| saved = Err(cause)).is_err()
        });
        saved
    }
}

#[cfg(test)]
mod tests {
    use std::{cell::Cell, io::ErrorKind, rc::Rc, sync::atomic::AtomicBool};

    use wuzi_core::{
        coach::review::{Effort, review},
        session::{
            Command, Effect,
            coaching::{Ask, Finding},
        },
    };

    use crate::app::controller::{Event, Next, disk::Disk, testing::Rig};

    /// The first profile has Black, and overlooks the open three h8–j8.
    fn lost_game(disk: Disk) -> Rig {
        let mut rig = Rig::new(disk);
        rig.restart();
        rig.add_profile();
        rig.new_game();
        rig.play("g7 h8 i6 i8 k10 j8 o15 k8 l8 g8");
        rig
    }

    fn reviewed(rig: &mut Rig) -> Vec<Event> {
        let asked = rig.send(Command::Coach(Ask::Review));
        let ticket = asked.iter().find_map(|event| match event.effect()? {
            Effect::Consult(Some((ticket, _))) => Some(*ticket),
            _ => None,
        });
        let (effort, stop) = (Effort::Nodes(5_000), &AtomicBool::new(false));
        let judgements = review(rig.game().position(), 0, effort, stop, &mut |_, _| {}).unwrap();
        let finding = Finding::Reviewed(judgements);
        rig.send(Command::Coach(Ask::Found { ticket: ticket.unwrap(), finding }))
    }

    /// How often the overlooked three is in the progress of the first profile, and of the guest.
    fn kept(rig: &Rig) -> [usize; 2] {
        let (profiles, roster) = (rig.workspace().profiles(), rig.workspace().profiles().roster());
        [roster.profiles().next().unwrap().id(), ""].map(|id| {
            let text = std::fs::read_to_string(profiles.progress_file(id)).unwrap_or_default();
            text.matches("\"block-three\"").count()
        })
    }

    #[test]
    fn a_mistake_goes_to_whoever_made_it_once_however_often_it_is_reviewed() {
        let mut rig = lost_game(Disk::default());
        reviewed(&mut rig);
        assert_eq!(kept(&rig), [1, 0]);
        rig.new_game();
        rig.play("g7 h8 i6 i8 k10 j8 o15 k8 g8 l8");
        reviewed(&mut rig);
        assert_eq!(kept(&rig), [1, 0]);
    }

    #[test]
    fn a_failed_write_is_reported_and_made_good_by_the_next_move_or_on_quitting() {
        let mends: [fn(&mut Rig); 2] = [|rig| rig.play("a1"), |rig| _ = rig.send(Next::Quit)];
        for (mend, starts_anew) in mends.into_iter().zip([true, false]) {
            let is_full = Rc::new(Cell::new(true));
            let gate = is_full.clone();
            let mut rig = lost_game(Disk::gated(move |path| {
                match gate.get() && path.to_string_lossy().contains("progress") {
                    true => Err(ErrorKind::StorageFull.into()),
                    false => Ok(()),
                }
            }));
            let warnings = |events: Vec<Event>| {
                let says = |text: String| text.starts_with("Your mistakes");
                events
                    .iter()
                    .filter(|it| matches!(it, Event::Notice(n) if says(n.to_string())))
                    .count()
            };
            assert_eq!((warnings(reviewed(&mut rig)), kept(&rig)), (1, [0, 0]));
            if starts_anew {
                assert_eq!(warnings(rig.new_game()), 0);
            }
            is_full.set(false);
            mend(&mut rig);
            assert_eq!(kept(&rig), [1, 0]);
        }
    }
}
