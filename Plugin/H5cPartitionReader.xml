<ServerManagerConfiguration>
  <ProxyGroup name="sources">
    <SourceProxy name="H5cPartitionReader" class="vtkH5cPartitionReader"
      label="H5c Partition Reader" base_proxygroup="simhdf_bases" base_proxyname="Reader">
      <Documentation short_help="Reads h5c partition groups."
        long_help="Reads arrays that h5c or h5fortran wrote in parallel, as a grid or as points.">
        Reads groups of data and __partition__. Shape (nz, ny, nx) is a structured grid of nx by ny by
        nz points, and a single axis is a set of points. Groups one smaller on every axis are cell
        data, and groups with one row for each writer rank are field data.
      </Documentation>

      <StringVectorProperty name="GroupsInfo" command="GetGroupSelection"
        information_only="1" si_class="vtkSIDataArraySelectionProperty"
        number_of_elements_per_command="2"/>
      <StringVectorProperty name="Groups" information_property="GroupsInfo"
        command="SetGroupStatus"
        repeat_command="1" number_of_elements="0" number_of_elements_per_command="2"
        element_types="2 0">
        <ArraySelectionDomain name="array_list">
          <RequiredProperties>
            <Property name="GroupsInfo" function="ArrayList"/>
          </RequiredProperties>
        </ArraySelectionDomain>
        <Documentation>The groups to read. At first, all that fit the layout are on.</Documentation>
      </StringVectorProperty>

      <IntVectorProperty name="Layout" command="SetLayout" number_of_elements="1"
        default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Auto"/>
          <Entry value="1" text="Points"/>
          <Entry value="2" text="Grid2D"/>
          <Entry value="3" text="Grid3D"/>
        </EnumerationDomain>
        <Documentation>How many of a group's axes are axes of the grid; the rest are components.
          Auto decides from the shapes in the file.</Documentation>
      </IntVectorProperty>

      <StringVectorProperty name="CoordinatesChoices" command="GetCoordinatesChoices"
        information_only="1" si_class="vtkSIDataArrayProperty"/>
      <StringVectorProperty name="Coordinates" command="SetCoordinates" number_of_elements="1"
        default_values="Auto">
        <StringListDomain name="list">
          <RequiredProperties>
            <Property name="CoordinatesChoices" function="ArrayList"/>
          </RequiredProperties>
        </StringListDomain>
        <Documentation>The group that holds the points. Auto takes one named coords, coordinates,
          nodes, points, position or xyz. Without one, Origin and Spacing place the
          points.</Documentation>
      </StringVectorProperty>

      <DoubleVectorProperty name="Origin" command="SetOrigin" number_of_elements="3"
        default_values="0 0 0">
        <Documentation>The first point, when no group holds coordinates.</Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="Coordinates"
            values="Auto None"/>
        </Hints>
      </DoubleVectorProperty>

      <DoubleVectorProperty name="Spacing" command="SetSpacing" number_of_elements="3"
        default_values="1 1 1">
        <Documentation>The distance between points along x, y and z, when no group holds
          coordinates.</Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="Coordinates"
            values="Auto None"/>
        </Hints>
      </DoubleVectorProperty>

      @Tensor6@

      <StringVectorProperty name="TimePath" command="SetTimePath" number_of_elements="1"
        default_values="Auto" panel_visibility="advanced">
        <Documentation>The dataset or attribute that holds a file's time, such as run/t. Auto takes
          a root attribute or dataset named time; without one, steps are numbered.</Documentation>
      </StringVectorProperty>

      <IntVectorProperty name="HaloLayers" command="SetHaloLayers" number_of_elements="1"
        default_values="0" panel_visibility="advanced">
        <IntRangeDomain name="range" min="0"/>
        <Documentation>Drops this many rows from both ends of each writer rank's
          block.</Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="GeneratePartitionIds" command="SetGeneratePartitionIds"
        number_of_elements="1" default_values="0" panel_visibility="advanced">
        <BooleanDomain name="bool"/>
        <Documentation>Adds the cell array PartitionId, with the rank that wrote each
          cell.</Documentation>
      </IntVectorProperty>

      <Hints>
        <ReaderFactory extensions="h5 hdf5 hdf" file_description="h5c partition groups"/>
        <ReloadFiles property="Reload"/>
        <RepresentationType view="RenderView" type="Surface"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
