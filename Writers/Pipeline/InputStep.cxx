#include "Writers/Pipeline/InputStep.h"

#include "Library/Api/Blocks.h"
#include "Writers/Pipeline/GridAdapter.h"
#include "Writers/Pipeline/MeshAdapter.h"

#include <vtkDataObject.h>

#include <algorithm>

namespace simhdf::pipeline
{

InputStep::InputStep(const Request& request, vtkDataObject* input, double time, FileForm form)
  : request_(request)
  , form_(std::move(form))
  , pieces_(surveyInput(request, input, time))
  , blocks_(
      blocksOf(request.ranks(), pieces_, input->IsA("vtkCompositeDataSet") != 0, form_.shaping))
{
  collectFields(time);
}

std::string InputStep::flattenedGrid() const
{
  if (blocks_.isComposite || blocks_.blocks.empty() || !blocks_.blocks.front().isGrid() ||
    blocks_.blocks.front().pieces.front()->path.empty())
  {
    return "";
  }
  const Pieces& pieces = blocks_.blocks.front().pieces;
  const auto isOfFirstLeaf = [&](const InputPiece* piece)
  { return piece->position == pieces.front()->position; };
  const bool isOneLeaf = std::all_of(pieces.begin(), pieces.end(), isOfFirstLeaf);
  return toString(gridOf(pieces)) + (isOneLeaf ? quotedList(pieces.front()->path) : "");
}

/// Each field array comes from the first piece that has it: one without points may have only some.
void InputStep::collectFields(double time)
{
  const Ranks& ranks = request_.ranks();
  struct Sent
  {
    std::size_t block;
    std::size_t number;
    Field field;

    auto members() { return std::tie(block, number, field); }
  };
  std::vector<Sent> mine;
  bool comesFromOtherRanks = false;
  for (const InputBlock& block : blocks_.blocks)
  {
    std::vector<Field>& fields = fields_.emplace_back();
    std::map<std::string, std::size_t> seen;
    Pieces holders = block.pieces;
    holders.insert(holders.end(), block.allPieces.begin(), block.allPieces.end());
    for (const InputPiece* piece : holders)
    {
      std::vector<Field> values;
      for (std::size_t i = 0; i < piece->fields.size(); ++i)
      {
        const auto [first, isNew] = seen.try_emplace(piece->fields[i].name, piece->fields[i].hash);
        if (!isNew)
        {
          if (first->second != piece->fields[i].hash && piece->points > 0)
          {
            request_.warn("the pieces of the input differ in the field array \"" + first->first +
              "\", and only that of the first is written");
          }
          continue;
        }
        comesFromOtherRanks = comesFromOtherRanks || piece->rank != 0;
        if (piece->rank == ranks.rank())
        {
          values = values.empty() ? fieldsOf(piece->fieldHolders, time, true) : std::move(values);
          mine.push_back({fields_.size() - 1, fields.size(), std::move(values[i])});
        }
        if (const Field& field = fields.emplace_back(piece->fields[i]); !field.warning.empty())
        {
          request_.warn(field.warning);
        }
      }
    }
  }
  for (std::vector<Sent>& ofRank : (comesFromOtherRanks ? ranks : Ranks()).gather(std::move(mine)))
  {
    for (Sent& sent : ofRank)
    {
      fields_[sent.block][sent.number] = std::move(sent.field);
    }
  }
}

std::vector<vtkhdf::Block> InputStep::define(const std::string& file) const
{
  const std::set<std::vector<std::string>> structured(
    form_.structuredBlocks.begin(), form_.structuredBlocks.end());
  std::vector<vtkhdf::Block> definitions;
  for (const InputBlock& block : blocks_.blocks)
  {
    const bool asStructured = form_.isAllStructured || structured.count(block.path) > 0;
    vtkhdf::Block& definition = definitions.emplace_back(
      block.isGrid() ? defineGrid(file, block.pieces, asStructured) : api::unstructuredBlock());
    api::nameBlock(file, definition, block.path);
    definition.order = block.order;
  }
  return definitions;
}

FileForm InputStep::writeTo(writing::Session& session, StepTime time)
{
  // A failure inside a call of the session is met by all ranks there, so none may be outside one.
  request_.ranks().checkpoint();
  const std::vector<std::size_t> numbers =
    session.define([&] { return define(session.name()); }, blocks_.isComposite);
  session.beginStep(time.value, time.isPosition);
  std::vector<ArrayPointer> kept;
  session.write(
    [&]
    {
      std::vector<writing::Share> all;
      for (std::size_t i = 0; i < numbers.size(); ++i)
      {
        const InputBlock& block = blocks_.blocks[i];
        api::ShareList shares(session, numbers[i]);
        if (block.isGrid())
        {
          addGrid(shares, session.block(numbers[i]), block.pieces, form_.keepsGhostLayers, request_,
            kept);
        }
        else
        {
          addMesh(shares, block, request_, kept);
        }
        for (const Field& field : fields_[i])
        {
          shares.add(field.view());
        }
        std::vector<writing::Share> ofBlock = shares.take();
        std::move(ofBlock.begin(), ofBlock.end(), std::back_inserter(all));
      }
      return all;
    });
  session.endStep();

  FileForm form = form_;
  form.shaping = blocks_.isComposite  ? Shaping::Blocks
    : blocks_.blocks.front().isGrid() ? Shaping::OneGrid
                                      : Shaping::OneMesh;
  std::set<std::vector<std::string>> structured(
    form.structuredBlocks.begin(), form.structuredBlocks.end());
  for (const std::size_t number : numbers)
  {
    if (session.block(number).type == vtkhdf::DataType::StructuredGrid)
    {
      structured.insert(session.block(number).path);
    }
  }
  form.structuredBlocks.assign(structured.begin(), structured.end());
  return form;
}

} // namespace simhdf::pipeline
