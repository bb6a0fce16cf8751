#include "monitors/monitors.hpp"

#include <yoke/csv.hpp>

namespace yoke::flow {
namespace {

/// A monitor whose rows rank 0 writes to a CSV file.
class TableMonitor : public Monitor {
 public:
  TableMonitor(const std::string& file, const std::vector<std::string>& columns, const Communicator& ranks,
               Context& context)
      : ranks_(ranks), context_(context) {
    ranks_.together([&] {
      if (ranks_.is_root()) table_.emplace(context.output_file(file), columns);
    });
  }

 protected:
  std::vector<double> summed(std::vector<double> values) const {
    ranks_.sum(values);
    return values;
  }

  void write_row(const std::vector<double>& row) {
    if (table_) table_->write_row(row);
  }

  void result(const std::string& name, double value) { context_.result(name, value); }

 private:
  Communicator ranks_;
  Context& context_;
  std::optional<CsvWriter> table_;
};

template <class T>
std::vector<T> joined(std::vector<T> head, const std::vector<T>& tail) {
  head.insert(head.end(), tail.begin(), tail.end());
  return head;
}

class IntegralMonitor final : public TableMonitor {
 public:
  IntegralMonitor(const Integrals& integrals, const Communicator& ranks, Context& context)
      : TableMonitor("integrals.csv", joined({"t"}, integrals.names), ranks, context), integrals_(integrals) {}

  Cadence cadence() const override { return integrals_.cadence; }

  void record(Field& field, double time) override {
    const std::vector<double> values = summed(field.integrate(time));
    write_row(joined({time}, values));
    for (std::size_t i = 0; i < values.size(); ++i) result(integrals_.names[i], values[i]);
  }

 private:
  const Integrals& integrals_;
};

class ProbeMonitor final : public TableMonitor {
 public:
  ProbeMonitor(const Probes& probes, int dim, const Communicator& ranks, Context& context)
      : TableMonitor("probes.csv", joined(coordinates(dim), variables(dim)), ranks, context),
        probes_(probes),
        dim_(dim) {}

  Cadence cadence() const override { return probes_.cadence; }

  void record(Field& field, double time) override {
    const std::vector<double> samples = summed(field.sample());
    const std::vector<std::string> names = variables(dim_);
    auto sample = samples.begin();
    for (std::size_t probe = 0; probe < probes_.points.size(); ++probe) {
      std::vector<double> row =
          joined<double>({time}, {probes_.points[probe].begin(), probes_.points[probe].begin() + dim_});
      for (const std::string& name : names) {
        row.push_back(*sample++);
        result(probes_.entries[probe].key() + "." + name, row.back());
      }
      write_row(row);
    }
  }

 private:
  using Names = std::vector<std::string>;
  static Names coordinates(int dim) { return dim == 3 ? Names{"t", "x", "y", "z"} : Names{"t", "x", "y"}; }
  static Names variables(int dim) { return dim == 3 ? Names{"rho", "u", "v", "w", "p"} : Names{"rho", "u", "v", "p"}; }

  const Probes& probes_;
  int dim_;
};

}  // namespace

std::vector<std::unique_ptr<Monitor>> make_monitors(const Case& flow, const Communicator& ranks, Context& context) {
  std::vector<std::unique_ptr<Monitor>> monitors;
  if (!flow.integrals.names.empty())
    monitors.push_back(std::make_unique<IntegralMonitor>(flow.integrals, ranks, context));
  if (!flow.probes.points.empty())
    monitors.push_back(std::make_unique<ProbeMonitor>(flow.probes, flow.dim, ranks, context));
  return monitors;
}

}  // namespace yoke::flow
