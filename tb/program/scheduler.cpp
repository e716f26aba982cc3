#include "weft/tb/program/scheduler.h"

#include <fmt/format.h>

#include <algorithm>

#include "weft/afn/opcodes.h"
#include "weft/tb/program/coroutine.h"
#include "weft/tb/testbench.h"

namespace weft {
namespace {

// A stack takes memory only as it is used, but all take address space.
std::size_t stack_bytes_of(const Program& program) {
  constexpr std::size_t usual_bytes = 1 << 20;
  constexpr std::size_t bytes_in_all = std::size_t{1} << 32;
  std::size_t nodes = 0;
  for (const Partition& partition : program.partitions) nodes += partition.size();
  return program.stack_bytes.value_or(
      std::min(usual_bytes, bytes_in_all / std::max<std::size_t>(nodes, 1)));
}

}  // namespace

class Scheduler::Process final : public Node {
 public:
  Process(Scheduler& scheduler, unsigned partition, Rank rank)
      : scheduler_(scheduler),
        ranks_(scheduler.program_.partitions[partition]),
        partition_(partition),
        rank_(rank),
        coroutine_(scheduler.stack_bytes_, [this] { scheduler_.program_.body(*this); }) {}

  Rank rank() const override { return rank_; }
  Rank size() const override { return static_cast<Rank>(ranks_.size()); }
  unsigned partition() const override { return partition_; }
  Cycle now() const override { return scheduler_.now_; }
  Rank sender() const override { return sender_; }
  unsigned word_bits() const override { return scheduler_.word_bits_; }

  Endpoint endpoint_of(Rank rank) const override {
    if (rank >= size()) require_range("rank", rank, 0, size() - 1);
    return ranks_[rank];
  }

  void compute(Cycle cycles) override {
    if (cycles == 0) return;
    require_range("the time to compute", cycles, 0, max_cycles - std::min(now(), max_cycles));
    scheduler_.alarms_.emplace(now() + cycles, ranks_[rank_]);
    coroutine_.yield();
  }

  AfnResult aggregate(Opcode opcode, Word datum, Endpoint argument) override {
    if (scheduler_.afn_ == nullptr) {
      throw InputError(fmt::format(
          "this machine has no AFN; one needs has_afn, and up to {} endpoints in {} partitions",
          max_afn_nodes, max_afn_groups));
    }
    has_polled_ = opcode == Opcode::Eureka && datum == 0;
    scheduler_.calls_.emplace_back(ranks_[rank_], AfnCall{opcode, datum, argument});
    coroutine_.yield();
    return scheduler_.afn_->scoreboard().result_of(ranks_[rank_]);
  }

  /// Returns whether it has ended.
  bool resume() {
    try {
      coroutine_.resume();
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}, in cycle {}: {}", name_of(rank_), now(), error.what()));
    }
    return has_ended();
  }
  bool has_ended() const { return coroutine_.has_ended(); }

  /// Returns whether it waits for this one.
  bool accept(Message& message) {
    scheduler_.mail_->deliver(message, mailbox_);
    if (!wanted_ || !wanted_->matches(message)) return false;
    wanted_.reset();
    return true;
  }
  std::size_t unreceived() const { return mailbox_.size(); }

  /// Empty unless it waits for a message or a eureka.
  std::string describe_wait() const {
    if (!wanted_) return has_polled_ && !has_ended() ? name_of(rank_) + " polls for a eureka" : "";
    const auto& [from, tag, since] = *wanted_;
    const bool is_gone = from != any_rank && scheduler_.processes_[ranks_[from]]->has_ended();
    const std::optional<Opcode> collective = collective_of(tag);
    return fmt::format("{} waits since cycle {} for a message{} from {}{}", name_of(rank_), since,
                       collective ? fmt::format(" of {}", weft::name_of(*collective))
                       : tag != 0 ? fmt::format(" with tag {}", tag)
                                  : "",
                       from == any_rank ? "any node" : name_of(from),
                       is_gone ? ", which has ended" : "");
  }

 private:
  struct Wanted {
    bool matches(const Message& message) const {
      return message.tag == tag && (from == any_rank || message.sender == from);
    }

    Rank from;
    AnyTag tag;
    Cycle since;
  };

  Collectives collectives() const override { return scheduler_.program_.collectives; }

  void require_fabric() const {
    if (scheduler_.mail_ == nullptr)
      throw InputError("an AFN alone carries no messages; use another fabric");
  }

  void post(Rank to, AnyTag tag, const void* data, std::size_t size) override {
    require_fabric();
    const Endpoint destination = endpoint_of(to);
    Message& message = scheduler_.mail_->pack(data, size);
    message.source = ranks_[rank_];
    message.destination = destination;
    message.sender = rank_;
    message.tag = tag;
    scheduler_.posted_.push_back(&message);
  }

  Bytes take(Rank from, AnyTag tag) override {
    require_fabric();
    if (from != any_rank) endpoint_of(from);
    has_polled_ = false;
    const Message* message = mailbox_.take(from, tag);
    if (message == nullptr) {
      wanted_ = {from, tag, now()};
      coroutine_.yield();
      message = mailbox_.take(from, tag);
    }
    if (!collective_of(tag)) sender_ = message->sender;
    return {message->words.data(), message->bytes};
  }

  std::string name_of(Rank rank) const {
    return fmt::format("node {}{}", ranks_[rank],
                       rank == ranks_[rank] ? "" : fmt::format(" (rank {})", rank));
  }

  Scheduler& scheduler_;
  const Partition& ranks_;
  unsigned partition_;
  Rank rank_;
  Mailbox mailbox_;
  Rank sender_ = any_rank;
  bool has_polled_ = false;  // its last call was a look at its eureka flag
  std::optional<Wanted> wanted_;
  Coroutine coroutine_;
};

Scheduler::Scheduler(const Program& program, unsigned word_bits, Mail* mail, AfnBench* afn,
                     std::function<void(Cycle)> on_cycle)
    : program_(program),
      word_bits_(word_bits),
      mail_(mail),
      afn_(afn),
      on_cycle_(std::move(on_cycle)),
      stack_bytes_(stack_bytes_of(program)) {
  for (unsigned partition = 0; partition < program.partitions.size(); ++partition) {
    Rank rank = 0;
    for (const Endpoint endpoint : program.partitions[partition]) {
      processes_.resize(std::max<std::size_t>(processes_.size(), endpoint + 1));
      try {
        processes_[endpoint] = std::make_unique<Process>(*this, partition, rank++);
      } catch (const std::bad_alloc&) {
        throw InputError(
            "the nodes' stacks do not fit the address space; raise ulimit -v, or use fewer nodes");
      }
      ready_.push_back(endpoint);
    }
  }
  running_ = ready_.size();
}

Scheduler::~Scheduler() = default;

bool Scheduler::is_idle() const {
  return (mail_ == nullptr || mail_->is_empty()) &&
         (afn_ == nullptr || (calls_.empty() && afn_->is_idle()));
}

void Scheduler::run(Testbench* bench) {
  for (resume_ready(); running_ > 0 || (mail_ != nullptr && !mail_->is_empty()); resume_ready()) {
    if (on_cycle_) on_cycle_(now_);
    if (now_ > program_.most_cycles) report_waits(Check::Hang, "still runs", "still run");
    if (is_idle()) {
      if (alarms_.empty()) report_waits(Check::Deadlock, "waits forever", "wait forever");
      now_ = alarms_.top().first;
      continue;
    }
    if (bench != nullptr && !mail_->is_empty()) clock_fabric(*bench);
    if (afn_ != nullptr && (!calls_.empty() || !afn_->is_idle())) clock_afn();
    ++now_;
  }
}

void Scheduler::resume_ready() {
  for (; !alarms_.empty() && alarms_.top().first == now_; alarms_.pop())
    ready_.push_back(alarms_.top().second);
  for (const Endpoint endpoint : ready_) {
    if (!processes_[endpoint]->resume()) continue;
    --running_;
    ended_ = now_;
  }
  ready_.clear();
}

void Scheduler::clock_fabric(Testbench& bench) {
  bench.run_until(now_);
  for (Message* const message : posted_) bench.reconsider(mail_->add(*message, now_));
  messages_ += posted_.size();
  posted_.clear();
  bench.run_cycle();
  for (Shipment* const shipment : mail_->landed) {
    if (processes_[shipment->destination]->accept(*static_cast<Message*>(shipment)))
      ready_.push_back(shipment->destination);
  }
  mail_->landed.clear();
  mail_->leaving.clear();
}

void Scheduler::clock_afn() {
  afn_->rest_until(now_);
  for (const auto& [node, call] : calls_) afn_->call(node, call);
  calls_.clear();
  const NodeSet& answered = afn_->run_cycle();
  ready_.insert(ready_.end(), answered.begin(), answered.end());
}

void Scheduler::report_waits(Check check, const std::string& one_does, const std::string& many_do) {
  for (unsigned group = 0; afn_ != nullptr && group < afn_->tree().groups().size(); ++group) {
    const NodeSet missing = afn_->scoreboard().missing_from(group);
    const auto has_ended = [&](Endpoint node) {
      return node >= processes_.size() || !processes_[node] || processes_[node]->has_ended();
    };
    if (missing.empty()) continue;
    waits_.push_back(afn_->scoreboard().describe_wait(group));
    if (std::all_of(missing.begin(), missing.end(), has_ended))
      waits_.back() += missing.size() == 1 ? ", which has ended" : ", which have ended";
  }
  for (const auto& process : processes_) {
    if (std::string wait = process ? process->describe_wait() : ""; !wait.empty())
      waits_.push_back(std::move(wait));
  }
  throw DesignFault(check, counted(running_, "node " + one_does, "nodes " + many_do) +
                               (waits_.empty() ? "" : "; " + waits_.front()));
}

void Scheduler::add_to(ProgramResult& result) const {
  result.cycles = result.failure ? result.failure->cycle + 1 : ended_;
  result.messages = messages_;
  result.aggregate_calls = afn_ != nullptr ? afn_->calls() : 0;
  result.waits = waits_;
  for (const auto& process : processes_)
    result.unreceived_messages += process ? process->unreceived() : 0;
}

}  // namespace weft
