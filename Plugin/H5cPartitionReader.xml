<ServerManagerConfiguration>
  <ProxyGroup name="sources">
    <SourceProxy name="H5cPartitionReader" class="vtkH5cPartitionReader"
      label="H5c Partition Reader" base_proxygroup="simhdf_bases" base_proxyname="Reader">
      <Documentation short_help="Reads partition groups and plain HDF5 arrays."
        long_help="Reads grids and particles from h5c's partition groups and from plain HDF5 datasets.">
        Reads arrays that h5c or h5fortran wrote in parallel, and plain datasets. The shape (nz, ny, nx)
        is a grid of nx by ny by nz points, and a single axis is a set of points. Arrays one smaller on
        every axis are cell data. Coordinates in several groups make blocks.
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
        <Documentation>The arrays to read. At first, the stored ones that fit the points are on, and
          derived ones are off.</Documentation>
      </StringVectorProperty>

      <IntVectorProperty name="Layout" command="SetLayout" number_of_elements="1"
        default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Auto"/>
          <Entry value="1" text="Points"/>
          <Entry value="2" text="Grid2D"/>
          <Entry value="3" text="Grid3D"/>
        </EnumerationDomain>
        <Documentation>How many of an array's axes are axes of the grid; the rest are components.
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
        <Documentation>The arrays that hold the points. Auto takes one named coords, coordinates,
          nodes, points, position, xyz or pos; or else x, y and z. Without any, Origin and Spacing
          place the points.</Documentation>
      </StringVectorProperty>

      <StringVectorProperty name="GridFile" command="SetGridFile" number_of_elements="1"
        default_values="">
        <FileListDomain name="files"/>
        <Documentation>A file with the coordinates, for the steps that have none of their
          own.</Documentation>
      </StringVectorProperty>

      <StringVectorProperty name="PointsFrom" command="GetPointsSource"
        information_only="1" number_of_elements="1" default_values="" panel_visibility="default">
        <SimpleStringInformationHelper/>
        <Documentation>Where the points come from, as of the last Apply.</Documentation>
      </StringVectorProperty>

      <IntVectorProperty name="HasCoordinates" command="GetHasCoordinates" information_only="1"
        number_of_elements="1" default_values="0">
        <SimpleIntInformationHelper/>
      </IntVectorProperty>

      <DoubleVectorProperty name="Origin" command="SetOrigin" number_of_elements="3"
        default_values="0 0 0">
        <Documentation>The first point, when no array holds coordinates.</Documentation>
      </DoubleVectorProperty>

      <DoubleVectorProperty name="Spacing" command="SetSpacing" number_of_elements="3"
        default_values="1 1 1">
        <Documentation>The distance between points along x, y and z, when no array holds
          coordinates.</Documentation>
      </DoubleVectorProperty>

      <PropertyGroup label="Points without Coordinates">
        <Property name="Origin"/>
        <Property name="Spacing"/>
        <Hints>
          <PropertyWidgetDecorator type="CompositeDecorator">
            <Expression type="or">
              <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
                property="Coordinates" value="None"/>
              <Expression type="and">
                <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
                  property="Coordinates" value="Auto"/>
                <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
                  property="HasCoordinates" value="0"/>
              </Expression>
            </Expression>
          </PropertyWidgetDecorator>
        </Hints>
      </PropertyGroup>

      @GridType@
      @GridWindow@
      @Tensor6@

      <StringVectorProperty name="TimePath" command="SetTimePath" number_of_elements="1"
        default_values="Auto" panel_visibility="advanced">
        <Documentation>The dataset or attribute that holds a file's time, such as run/t. Auto takes
          a root attribute or dataset named time; without one, steps are numbered.</Documentation>
      </StringVectorProperty>

      <IntVectorProperty name="HasPartitionGroups" command="GetHasPartitionGroups" information_only="1"
        number_of_elements="1" default_values="0">
        <SimpleIntInformationHelper/>
      </IntVectorProperty>

      <IntVectorProperty name="HaloLayers" command="SetHaloLayers" number_of_elements="1"
        default_values="0" panel_visibility="advanced">
        <IntRangeDomain name="range" min="0"/>
        <Documentation>Drops this many rows from both ends of each writer rank's
          rows.</Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="SharedPlanes" command="SetSharedPlanes" number_of_elements="1"
        default_values="0" panel_visibility="advanced">
        <BooleanDomain name="bool"/>
        <Documentation>Says that neighbouring writer ranks both store the plane of points between
          them. Coordinates that repeat there say so too.</Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="GeneratePartitionIds" command="SetGeneratePartitionIds"
        number_of_elements="1" default_values="0" panel_visibility="advanced">
        <BooleanDomain name="bool"/>
        <Documentation>Adds the cell array PartitionId, with the rank that wrote each
          cell.</Documentation>
      </IntVectorProperty>

      <PropertyGroup label="Writer Ranks">
        <Property name="HaloLayers"/>
        <Property name="SharedPlanes"/>
        <Property name="GeneratePartitionIds"/>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="HasPartitionGroups"
            value="1"/>
        </Hints>
      </PropertyGroup>

      <Hints>
        <ReaderFactory extensions="h5 hdf5 hdf" file_description="h5c partition groups, plain HDF5"/>
        <ReloadFiles property="Reload"/>
        <RepresentationType view="RenderView" type="Surface"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
