/**
 * One step of the pipeline's data, of any kind, in the terms of the library.
 *
 *   InputStep step(request, input, time, form);                   // collective
 *   if (!step.isEmpty()) { step.writeTo(session, time); }         // collective
 *
 * All ranks end up with the same blocks and arrays, and each with the values that it is to write.
 */
#pragma once

#include "Library/Write/Session.h"
#include "Writers/Pipeline/InputBlocks.h"

namespace simhdf::pipeline
{

struct StepTime
{
  double value = 0;
  bool isPosition = true;
};

/// What the settings, and the steps that a file has, say of the form of its next step.
struct FileForm
{
  Shaping shaping = Shaping::Any;
  bool isAllStructured = false;
  /// The blocks that the file has as structured grids, whatever the input's type.
  std::vector<std::vector<std::string>> structuredBlocks = {};
  /// Whether ghost layers that no piece owns keep their flags.
  bool keepsGhostLayers = true;

  auto members() { return std::tie(shaping, isAllStructured, structuredBlocks, keepsGhostLayers); }
};

class InputStep
{
public:
  /// `input` must outlive this.
  InputStep(const Request& request, vtkDataObject* input, double time, FileForm form);

  /// Whether the step has nothing that the file could hold.
  bool isEmpty() const { return !blocks_.isComposite && blocks_.blocks.empty(); }

  /// For a composite that is taken as one grid, a text that tells that grid from others. Else
  /// empty.
  std::string flattenedGrid() const;

  /// Gives the form that the file then has.
  FileForm writeTo(writing::Session& session, StepTime time);

private:
  void collectFields(double time);
  std::vector<vtkhdf::Block> define(const std::string& file) const;

  const Request& request_;
  FileForm form_;
  std::vector<InputPiece> pieces_;
  InputBlocks blocks_;
  /// For each block. Only rank 0 has their values.
  std::vector<std::vector<Field>> fields_;
};

} // namespace simhdf::pipeline
